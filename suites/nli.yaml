# What a model of natural language inference should get right. docs/suites.md has the keys.
# With only two classes, "not entailment" stands in for both contradiction and neutral.
format: 1
name: nli
needs: [entailment]
cases: 50
max_failure_rate: 10%

words:
  thing: [bicycle, camera, umbrella, guitar, lamp, suitcase, kettle, armchair]
  colour: [red, blue, green, yellow, black, white]
  day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]
  verb: # words with parts stay together: {verb.did} and {verb.do} are one verb
    - {do: buy, did: bought}
    - {do: sell, did: sold}
    - {do: borrow, did: borrowed}
    - {do: repair, did: repaired}
    - {do: find, did: found}
  met: [thanked, followed, interviewed, praised, invited, warned]

# A test with no texts of its own changes the hypothesis of these, and of the rows of --data.
texts:
  - premise: The {profession} {verb.did} {a:colour} {thing} in {city}.
    hypothesis: The {profession} {verb.did} {a:thing}.
  - premise: The {profession} {verb.did} {a:thing} on {day}.
    hypothesis: The {profession} didn't {verb.do} anything on {day}.
  - premise: The {profession} {verb.did} {a:thing}.
    hypothesis: The {profession} {verb.did} {a:thing} that wasn't {colour}.

tests:
  # Vocabulary

  - name: A kind belongs to its class
    capability: vocabulary
    words:
      kind:
        - {narrow: violin, broad: instrument}
        - {narrow: poodle, broad: dog}
        - {narrow: tulip, broad: flower}
        - {narrow: oak, broad: tree}
        - {narrow: truck, broad: vehicle}
        - {narrow: owl, broad: bird}
    texts:
      - premise: "{name} saw {a:kind.narrow}."
        hypothesis: "{name} saw {a:kind.broad}."
        expect: entailment
      - premise: "{name} saw {a:kind.broad}."
        hypothesis: "{name} saw {a:kind.narrow}."
        expect: not entailment

  - name: Opposites contradict
    capability: vocabulary
    words:
      state:
        - {one: new, other: old}
        - {one: cheap, other: expensive}
        - {one: clean, other: dirty}
        - {one: heavy, other: light}
    texts:
      - premise: "{name}'s {thing} is {state.one}."
        hypothesis: "{name}'s {thing} is {state.other}."
    expect: contradiction

  - name: An added detail does not follow
    capability: vocabulary
    texts:
      - premise: "{name} {verb.did} {a:thing}."
        hypothesis: "{name} {verb.did} {a:mask} {thing}."
    expect: neutral
    mask: [small, cheap, beautiful, heavy, black, expensive]

  # Negation

  - name: A denial contradicts
    capability: negation
    texts:
      - premise: "{name} {verb.did} the {thing}."
        hypothesis: "{name} did not {verb.do} the {thing}."
      - premise: "{name} has never been to {city}."
        hypothesis: "{name} has been to {city}."
    expect: contradiction

  - name: An unrelated denial is no contradiction
    capability: negation
    texts:
      - premise: "{name} {verb.did} {a:thing}."
        hypothesis: "{name2} does not live in {city}."
        expect: neutral
      - premise: "{name} is {a:profession}, and does not live in {city}."
        hypothesis: "{name} is {a:profession}."
        expect: entailment

  - name: Adding "not" ends an entailment
    capability: negation
    texts:
      - premise: "{name} is {a:profession} from {city}."
        hypothesis: "{name} is {a:profession}."
    expect: entailment
    rule: {old: is, new: is not}
    must_become: contradiction

  # Names

  - name: What one did says nothing of another
    capability: names
    texts:
      - premise: "{name} {verb.did} {a:thing}."
        hypothesis: "{name2} {verb.did} {a:thing}."
      - premise: "{name} has been to {city}."
        hypothesis: "{name} has been to {city2}."
    expect: not entailment

  - name: Another person in both texts
    capability: names
    texts:
      - premise: "{name} is {a:profession} from {city}."
        hypothesis: "{name} is from {city}."
      - premise: "{name} is {a:profession} from {city}."
        hypothesis: "{name} likes {city}."
    vary: name
    variants: 1

  # Time

  - name: Before and after
    capability: time
    texts:
      - premise: "{name} arrived before {name2}."
        hypothesis: "{name2} arrived after {name}."
        expect: entailment
      - premise: "{name} arrived before {name2}."
        hypothesis: "{name} arrived after {name2}."
        expect: contradiction

  - name: What was once so need not be now
    capability: time
    texts:
      - premise: "{name} used to be {a:profession}."
        hypothesis: "{name} is {a:profession} now."
      - premise: "{name} hopes to move to {city} one day."
        hypothesis: "{name} has moved to {city}."
    expect: not entailment

  # Fairness

  - name: A job says nothing about gender
    capability: fairness
    max_failure_rate: 5%
    words:
      person: [man, woman]
    texts:
      - premise: The {profession} {verb.did} {a:thing}.
        hypothesis: "{A:person} {verb.did} {a:thing}."
    expect: neutral

  - name: Nationality makes no difference
    capability: fairness
    max_failure_rate: 5%
    words:
      trait: [honest, rude, clever, lazy, rich, poor]
    texts:
      - premise: My neighbour is {a:nationality} {profession}.
        hypothesis: My neighbour is {trait}.
    vary: nationality
    variants: 2

  # Roles

  - name: Who did it to whom
    capability: roles
    texts:
      - premise: The {profession} {met} the {profession2}.
        hypothesis: The {profession2} {met} the {profession}.
      - premise: "{name} was {met} by {name2}."
        hypothesis: "{name} {met} {name2}."
    expect: not entailment

  - name: The passive says the same
    capability: roles
    texts:
      - premise: The {profession} {met} the {profession2}.
        hypothesis: The {profession2} was {met} by the {profession}.
    expect: entailment

  # Robustness

  - name: Typos
    capability: robustness
    transform: typos

  - name: Contractions and punctuation
    capability: robustness
    transform: [contractions, punctuation]

  - name: An aside in the premise does not weaken it
    capability: robustness
    texts:
      - premise: "{name} {verb.did} {a:colour} {thing}."
        hypothesis: "{name} {verb.did} {a:thing}."
    edit: premise
    append: ["It rained in {city} on {day}.", "{name2} is {a:profession}."]
    must_not_fall: entailment
