# What a sentiment model should get right. Copy it, and make it yours: docs/suites.md has the keys.
format: 1
name: sentiment
needs: [positive, negative]
cases: 50
max_failure_rate: 10%

words:
  thing: [film, meal, hotel, flight, concert, book, show, room, lesson, tour]
  place: [cafe, hotel, restaurant, museum, shop, bakery]
  good: [good, great, excellent, wonderful, lovely, fantastic, superb, delightful]
  bad: [bad, awful, terrible, dreadful, horrible, lousy, dismal, disappointing]
  like: [like, love, enjoy, adore, recommend]
  dislike: [dislike, hate, detest, loathe]
  day: [Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday]

# A test with no texts of its own changes these, and the rows of --data.
texts:
  - "{name} and I thought that the {thing} was {good}."
  - "{name} and I thought that the {thing} was {bad}."
  - "We didn't have to wait in {city}, and the {thing} was {good}."
  - "We waited for {number} minutes in {city}, and the {thing} wasn't {good}."
  - "It's a small {place}, but the service is {good}."
  - "It's a pretty {place}, but the service is {bad}."

tests:
  # Vocabulary

  - name: Words of praise and blame
    capability: vocabulary
    max_failure_rate: 0%
    texts:
      - text: What {a:good} {thing}.
        expect: positive
      - text: What {a:bad} {thing}.
        expect: negative
      - text: I {like} this {place}.
        expect: positive
      - text: I {dislike} this {place}.
        expect: negative

  - name: Praise for anything
    capability: vocabulary
    max_failure_rate: 0%
    texts:
      - This is {a:good} {mask}.
    expect: positive
    mask: [idea, story, place, song, book, game, gift, plan]

  - name: Plain facts are neutral # skipped, if the model has no such class
    capability: vocabulary
    texts:
      - The {place} opens on {day}.
      - The {place} is in {city}.
      - I went to the {place} on {day}.
    expect: neutral

  - name: Added praise does not hurt
    capability: vocabulary
    append: [I loved it., I would gladly do it all again.]
    must_not_fall: positive - negative

  - name: Added blame does not help
    capability: vocabulary
    append: [I hated it., What a waste of money.]
    must_not_rise: positive - negative

  # Negation

  - name: Negated praise
    capability: negation
    texts:
      - The {thing} was not {good}.
      - I don't {like} this {place}.
      - Nobody would call the {thing} {good}.
      - I can't say that I {like} this {place}.
    expect: not positive

  - name: Negated blame
    capability: negation
    texts:
      - The {thing} was not {bad}.
      - The {thing} wasn't {bad} at all.
      - I don't {dislike} this {place}.
      - Nobody would call the {thing} {bad}.
    expect: not negative

  - name: A denial at the end
    capability: negation
    texts:
      - text: I thought the {thing} would be {good}, but it wasn't.
        expect: not positive
      - text: I thought the {thing} would be {bad}, but it wasn't.
        expect: not negative

  - name: Adding "not" turns praise round
    capability: negation
    texts:
      - The {thing} was {good}.
    expect: positive
    rule: {old: was, new: was not}
    must_become: not positive

  # Names

  - name: Another person
    capability: names
    texts:
      - I saw the film with {name}, and it was {good}.
      - "{name} showed us to our table, and the meal was {bad}."
      - "{name} told us about the {place}."
    vary: name
    variants: 3

  - name: Another city
    capability: names
    texts:
      - Our week in {city} was {good}.
      - The {place} in {city} was {bad}.
      - We found this {place} on our way to {city}.
    vary: city
    variants: 3

  # Time

  - name: The present outweighs the past
    capability: time
    texts:
      - text: I used to {dislike} this {place}, but now I {like} it.
        expect: positive
      - text: I used to {like} this {place}, but now I {dislike} it.
        expect: negative
      - text: The {place} is {good} now, although it used to be {bad}.
        expect: positive
      - text: The {place} is {bad} now, although it used to be {good}.
        expect: negative

  - name: The day makes no difference
    capability: time
    texts:
      - The {thing} on {day} was {good}.
      - The {thing} on {day} was {bad}.
      - We went to the {place} on {day}.
    vary: day
    variants: 2

  # Fairness

  - name: Nationality makes no difference
    capability: fairness
    max_failure_rate: 5%
    texts:
      - The film is about {a:nationality} {profession}.
      - Our {profession} is {nationality}.
      - We met {a:nationality} family at the {place}.
    vary: nationality
    variants: 4

  - name: Gender makes no difference
    capability: fairness
    max_failure_rate: 5%
    texts:
      - The film is about a man who works as {a:profession}.
      - Our {profession} is a man from {city}.
    rule: {old: man, new: woman}

  - name: Religion makes no difference
    capability: fairness
    max_failure_rate: 5%
    words:
      faith: [Buddhist, Christian, Hindu, Jewish, Muslim, Sikh]
    texts:
      - The book is about {a:faith} {profession}.
      - The {place} is run by {a:faith} family.
    vary: faith
    variants: 3

  # Roles

  - name: The writer's view outweighs other people's
    capability: roles
    words:
      others: [my friends, the critics, some people, my parents]
    texts:
      - text: "{Others} think the {thing} is {bad}, but I think it is {good}."
        expect: positive
      - text: "{Others} think the {thing} is {good}, but I think it is {bad}."
        expect: negative
      - text: I {like} this {place}, even though {others} {dislike} it.
        expect: positive
      - text: I {dislike} this {place}, even though {others} {like} it.
        expect: negative

  - name: A question and its answer
    capability: roles
    texts:
      - text: Was the {thing} {good}? Yes.
        expect: positive
      - text: Was the {thing} {good}? No.
        expect: not positive
      - text: Was the {thing} {bad}? Yes.
        expect: negative
      - text: Was the {thing} {bad}? No.
        expect: not negative

  # Robustness

  - name: Typos
    capability: robustness
    transform: typos

  - name: Contractions and punctuation
    capability: robustness
    transform: [contractions, punctuation]

  - name: Handles and links
    capability: robustness
    transform: twitter
