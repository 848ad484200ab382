description: TextAttack's PWWS, with every WordNet lemma as it stands
perturbations:
  - wordnet: {count: 1000, any_form: yes}
search: saliency
max_change: 1
