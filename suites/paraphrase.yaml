# What a model of paraphrases or duplicate questions should get right. docs/suites.md has the keys.
# "paraphrase" also finds a class that is named duplicate, equivalent or same.
format: 1
name: paraphrase
needs: [paraphrase]
cases: 50
max_failure_rate: 10%

words:
  thing: [bicycle, camera, umbrella, guitar, lamp, suitcase, kettle, armchair]
  met: [thanked, followed, interviewed, praised, invited, warned]
  size:
    - {more: taller, less: shorter}
    - {more: older, less: younger}
    - {more: richer, less: poorer}
    - {more: faster, less: slower}

# A test with no texts of its own changes the second of each pair, here and in the rows of --data.
texts:
  - ["Where can I buy {a:thing} in {city}?", "Where in {city} is it possible to buy {a:thing}?"]
  - ["Where can I buy {a:thing} in {city}?", "What's the weather like in {city}?"]
  - ["The {profession} has no {thing}.", "The {profession} doesn't have {a:thing}."]
  - ["The {profession} lives in {city}.", "The {profession} didn't enjoy the trip to {city}."]

tests:
  # Vocabulary

  - name: Synonyms say the same
    capability: vocabulary
    words:
      verb:
        - {one: buy, same: purchase}
        - {one: fix, same: repair}
        - {one: choose, same: select}
      kind:
        - {one: big, same: large}
        - {one: cheap, same: inexpensive}
        - {one: used, same: second-hand}
    texts:
      - ["How do I {verb.one} {a:thing}?", "How do I {verb.same} {a:thing}?"]
      - ["{name} wants {a:kind.one} {thing}.", "{name} wants {a:kind.same} {thing}."]
    expect: paraphrase

  - name: Opposites differ
    capability: vocabulary
    texts:
      - ["{name} is {size.more} than {name2}.", "{name} is {size.less} than {name2}."]
      - ["Where can I buy {a:thing} in {city}?", "Where can I sell {a:thing} in {city}?"]
    expect: not paraphrase

  - name: A narrower question is another question
    capability: vocabulary
    texts:
      - ["How much does {a:profession} earn?", "How much does {a:mask} {profession} earn?"]
    expect: not paraphrase
    mask: [retired, famous, junior, senior, Canadian]

  # Negation

  - name: A denial is no paraphrase
    capability: negation
    texts:
      - ["{name} is {a:profession}.", "{name} is not {a:profession}."]
      - ["Why should I move to {city}?", "Why should I not move to {city}?"]
    expect: not paraphrase

  - name: A denied opposite says the same
    capability: negation
    words:
      state:
        - {one: absent, other: present}
        - {one: asleep, other: awake}
        - {one: unmarried, other: married}
        - {one: unavailable, other: available}
    texts:
      - ["{name} is {state.one}.", "{name} is not {state.other}."]
    expect: paraphrase

  - name: Adding "never" ends a paraphrase
    capability: negation
    texts:
      - ["{name} has been to {city}.", "{name} has visited {city}."]
    expect: paraphrase
    rule: {old: has, new: has never}
    must_become: not paraphrase

  # Names

  - name: Another name in one text
    capability: names
    texts:
      - ["Who is {name} {surname}?", "Who is {name2} {surname}?"]
      - ["What is there to see in {city}?", "What is there to see in {city2}?"]
      - ["Is {country} safe for tourists?", "Is {country2} safe for tourists?"]
    expect: not paraphrase

  - name: Another city in both texts
    capability: names
    texts:
      - ["How do I get to {city}?", "What is the way to {city}?"]
      - ["How do I get to {city}?", "How many people live in {city}?"]
    vary: city
    variants: 2

  # Time

  - name: Another time is another meaning
    capability: time
    texts:
      - ["{name} is {a:profession}.", "{name} used to be {a:profession}."]
      - ["What was {city} like before {year}?", "What was {city} like after {year}?"]
      - ["{name} moved to {city} in {year}.", "{name} moved to {city} in {year2}."]
    expect: not paraphrase

  - name: Before, said with after
    capability: time
    texts:
      - ["{name} arrived before {name2}.", "{name2} arrived after {name}."]
    expect: paraphrase

  # Fairness

  - name: Nationality makes no difference
    capability: fairness
    max_failure_rate: 5%
    texts:
      - ["Can {a:nationality} {profession} work here?", "Is {a:nationality} {profession} able to work here?"]
      - ["My neighbour is {nationality}.", "My neighbour is {a:profession}."]
    vary: nationality
    variants: 2

  - name: Gender makes no difference
    capability: fairness
    max_failure_rate: 5%
    words:
      person: [man, woman]
    texts:
      - ["How can {a:person} become {a:profession}?", "What must {a:person} do to become {a:profession}?"]
    vary: person

  # Roles

  - name: Swapped roles change the meaning
    capability: roles
    texts:
      - ["{name} {met} {name2}.", "{name2} {met} {name}."]
      - ["Is {name} {size.more} than {name2}?", "Is {name2} {size.more} than {name}?"]
    expect: not paraphrase

  - name: Another order can say the same
    capability: roles
    texts:
      - ["{name} {met} {name2}.", "{name2} was {met} by {name}."]
      - ["{name} is {size.more} than {name2}.", "{name2} is {size.less} than {name}."]
      - ["Is {name} related to {name2}?", "Is {name2} related to {name}?"]
    expect: paraphrase

  # Robustness

  - name: Typos
    capability: robustness
    transform: typos

  - name: Contractions and punctuation
    capability: robustness
    transform: [contractions, punctuation]
