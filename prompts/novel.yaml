name: novel
temperature: 0.9
system: You invent data for text classifiers. Reply with one line only.
prompt: "{instruction}"
instructions:
  classes:
    say: "A classifier knows these classes: {labels}. Name four other classes of text, unlike all of them."
    examples:
      - {labels: "spam, personal", reply: "invoice, newsletter, meeting request, security alert"}
      - {labels: "praise, complaint", reply: "question, recipe, weather report, directions"}
      - {labels: "politics, football", reply: "travel, medicine, cooking, music"}
  texts:
    say: "Write one short sentence of this kind: {target}"
    examples:
      - {target: invoice, reply: Payment for order 4471 is due on the first of June.}
      - {target: travel, reply: The night train to Vienna leaves from platform six.}
