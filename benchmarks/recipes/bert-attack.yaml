description: TextAttack's BERT-Attack
perturbations:
  - unmasked-lm: {count: 8}
constraints:
  - whole-words: {dictionary: no}
  - sentence-similarity: {least: 0.2, window: 0}
search: greedy
max_change: 0.4
