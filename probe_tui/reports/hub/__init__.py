"""Results in the forms of the Hugging Face Hub: model cards, dataset folders, and uploading them."""
