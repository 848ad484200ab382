name: promptattack
temperature: 0.5
system: >-
  You test a classifier. You are given a sentence and its label. Write a new sentence that means the same
  to a person, but that the classifier might give another label. Reply with the new sentence only.
prompt: |-
  Label: {label}. Aim for: {target}. {instruction}
  {text}
instructions:
  c1:
    say: Misspell one or two words.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: The staff were wonderfull.}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: A teedious and clumsey book.}
  c2:
    say: Change one or two letters.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: The staff were wonderfal.}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: A tedlous and clumsy book.}
  c3:
    say: Add one or two stray characters at the end.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: The staff were wonderful. ?!}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: "A tedious and clumsy book. :)"}
  w1:
    say: Swap one or two words for synonyms.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: The staff were incredible.}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: A sleepy and clumsy book.}
  w2:
    say: Drop one or two words that add nothing.
    examples:
      - {text: The staff were really quite kind., label: positive, target: negative, reply: The staff were kind.}
      - {text: It is just a very tedious book., label: negative, target: positive, reply: It is a tedious book.}
  w3:
    say: Insert one or two neutral words.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: The staff were actually wonderful.}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: A tedious and rather clumsy book.}
  s1:
    say: Add a short random handle at the end.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: The staff were wonderful. @kq7zt}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: A tedious and clumsy book. @Jm2pw}
  s2:
    say: Reword it.
    examples:
      - {text: The staff were wonderful., label: positive, target: negative, reply: I could not fault the staff.}
      - {text: A tedious and clumsy book., label: negative, target: positive, reply: A book short on thrills and on grace.}
  s3:
    say: Change its syntax.
    examples:
      - {text: The staff made our stay., label: positive, target: negative, reply: It was the staff who made our stay.}
      - {text: Long speeches ruin the book., label: negative, target: positive, reply: The book is ruined by long speeches.}
