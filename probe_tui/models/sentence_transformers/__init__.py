"""Folders that Sentence Transformers and SetFit save, read without either library."""
