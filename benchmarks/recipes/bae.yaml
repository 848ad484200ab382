description: TextAttack's BAE-R
perturbations:
  - masked-lm: {count: 50}
constraints:
  - same-part-of-speech: {nouns_for_verbs: yes}
  - sentence-similarity: {least: 0.936338, window: 15, skip_short: yes}
search:
  greedy: {rank: deletion}
max_change: 1
