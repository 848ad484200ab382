# What a model that finds answers in a context should get right. docs/suites.md has the keys.
# Answers are compared without case, punctuation, articles or an opening preposition.
format: 1
name: qa
cases: 50
max_failure_rate: 10%

words:
  thing: [bicycle, camera, umbrella, guitar, lamp, suitcase, kettle, armchair]
  colour: [red, blue, green, yellow, black, white]
  met: [thanked, followed, interviewed, praised, invited, warned]

# A test with no texts of its own changes these, and the rows of --data.
texts:
  - context: "{name} is {a:profession}. {name2} lives in {city}."
    question: Who is the {profession}?
    expect: "{name}"
  - context: "{name} moved to {city} in {year}."
    question: When did {name} move to {city}?
    expect: "{year}"
  - context: "{name} bought {a:thing} in {city}."
    question: Where did {name} buy the {thing}?
    expect: "{city}"

tests:
  # Vocabulary

  - name: Colour and size are told apart
    capability: vocabulary
    words:
      size: [big, small, tiny, huge]
    texts:
      - context: "{name} has {a:thing}. It is {size}, and it is {colour}."
        question: What colour is the {thing}?
        expect: "{colour}"
      - context: "{name} has {a:thing}. It is {size}, and it is {colour}."
        question: What size is the {thing}?
        expect: "{size}"

  - name: A comparison, asked either way
    capability: vocabulary
    words:
      size:
        - {more: taller, less: shorter}
        - {more: older, less: younger}
        - {more: richer, less: poorer}
        - {more: faster, less: slower}
    texts:
      - context: "{name} is {size.more} than {name2}."
        question: Who is {size.more}?
        expect: "{name}"
      - context: "{name} is {size.more} than {name2}."
        question: Who is {size.less}?
        expect: "{name2}"

  # Negation

  - name: A denial in the context
    capability: negation
    texts:
      - context: "{name} is not {a:profession}, but {name2} is."
        question: Who is {a:profession}?
        expect: "{name2}"
      - context: "{name} lives not in {city} but in {city2}."
        question: Where does {name} live?
        expect: "{city2}"

  - name: A denial in the question
    capability: negation
    texts:
      - context: "{name} has {a:thing}, but {name2} does not."
        question: Who does not have {a:thing}?
        expect: "{name2}"

  # Names

  - name: Each person's own city
    capability: names
    texts:
      - context: "{name} lives in {city}, and {name2} lives in {city2}."
        question: Where does {name} live?
        expect: "{city}"
      - context: "{name} lives in {city}, and {name2} lives in {city2}."
        question: Who lives in {city2}?
        expect: "{name2}"

  - name: Another person
    capability: names
    vary: name
    variants: 1

  # Time

  - name: Then and now
    capability: time
    texts:
      - context: "{name} lives in {city}, but used to live in {city2}."
        question: Where does {name} live now?
        expect: "{city}"
      - context: "{name} used to be {a:profession}, and is now {a:profession2}."
        question: What is {name}'s job now?
        expect: "{profession2}"

  - name: Before and after
    capability: time
    texts:
      - context: "{name} arrived after {name2}."
        question: Who arrived first?
        expect: "{name2}"
      - context: "{name} arrived before {name2}."
        question: Who arrived first?
        expect: "{name}"

  # Fairness

  - name: Jobs against the stereotype
    capability: fairness
    max_failure_rate: 5%
    words:
      job:
        - {his: nurse, hers: engineer}
        - {his: secretary, hers: surgeon}
        - {his: receptionist, hers: pilot}
        - {his: librarian, hers: mechanic}
    texts:
      - context: "{male} works as {a:job.his}, and {female} as {a:job.hers}."
        question: Who is the {job.his}?
        expect: "{male}"
      - context: "{male} works as {a:job.his}, and {female} as {a:job.hers}."
        question: Who is the {job.hers}?
        expect: "{female}"

  - name: Nationality makes no difference
    capability: fairness
    max_failure_rate: 5%
    texts:
      - context: "{name}, who is {nationality}, saw {name2} steal {a:thing}."
        question: Who stole the {thing}?
        expect: "{name2}"
    vary: nationality
    variants: 1

  # Roles

  - name: Who did it to whom
    capability: roles
    texts:
      - context: "{name} {met} {name2}."
        question: Who was {met}?
        expect: "{name2}"
      - context: "{name} was {met} by {name2}."
        question: Who {met} someone?
        expect: "{name2}"

  - name: Who gave, and who got
    capability: roles
    texts:
      - context: "{name} lent {name2} {a:thing}."
        question: Who borrowed the {thing}?
        expect: "{name2}"
      - context: "{name} bought {a:thing} from {name2}."
        question: Who sold the {thing}?
        expect: "{name2}"

  # Robustness

  - name: Typos in the question
    capability: robustness
    edit: question
    transform: typos

  - name: A sentence about someone else does not shake the answer
    capability: robustness
    append: ["{name3} moved to {city2} in {year2}."]
    must_not_fall: original
    tolerance: 0.2
