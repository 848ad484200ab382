name: counterfactual
aim: change
temperature: 0.8
system: You edit sentences so that they say the opposite. Reply only with the words for the blank.
prompt: |-
  Sentence: {premise} {text}
  {instruction}, so that it is {target}.
  {blanked}
instructions:
  negation:
    say: Fill the blank with the negation of "{span}"
    examples:
      - {text: The staff were helpful from the start., span: helpful, target: negative, reply: not helpful}
      - {text: I regret the time spent on this book., span: regret, target: positive, reply: don't regret}
      - {text: A clumsy second act., span: clumsy, target: positive, reply: far from clumsy}
  quantifier:
    say: Fill the blank with "{span}" in a very different amount
    examples:
      - {text: Most of the jokes work., span: Most of the jokes, target: negative, reply: Few of the jokes}
      - {text: The app crashes ten times a day., span: crashes ten times a day, target: positive, reply: crashes once a year}
      - {text: The town has charm., span: charm, target: negative, reply: very little charm}
  shuffle:
    say: Fill the blank with the words of "{span}" in another order
    examples:
      - {text: It has more heart than noise., span: more heart than noise, target: negative, reply: more noise than heart}
      - {text: "A fine idea, but a dull book.", span: "A fine idea, but a dull book", target: positive, reply: "A dull book, but a fine idea"}
  lexical:
    say: Fill the blank with one word opposite to "{span}"
    examples:
      - {text: The staff were helpful from the start., span: helpful, target: negative, reply: useless}
      - {text: I regret every minute spent on this book., span: regret, target: positive, reply: treasure}
      - {text: The second act is a mess., span: mess, target: positive, reply: triumph}
  resemantic:
    say: Fill the blank with a short phrase opposite to "{span}"
    examples:
      - {text: The guide was a joy to follow all day., span: a joy to follow, target: negative, reply: a pain to listen to}
      - {text: This book wastes your time., span: wastes your time, target: positive, reply: repays every minute}
      - {text: It is a stale retelling of an old tale., span: stale retelling, target: positive, reply: fresh reading}
  insert:
    say: Fill the blank with "{span}" and a few more words
    examples:
      - {text: The hotel is charming., span: charming, target: negative, reply: charming only in the brochure}
      - {text: The book is difficult., span: difficult, target: positive, reply: difficult to put down}
      - {text: The second act is funny., span: funny, target: negative, reply: funny by accident at best}
  delete:
    say: Fill the blank with "{span}" less a few of its words
    examples:
      - {text: The book is not at all worth reading., span: not at all worth reading, target: positive, reply: worth reading}
      - {text: The room was noisy but well worth it., span: noisy but well worth it, target: negative, reply: noisy}
  restructure:
    say: Fill the blank with "{span}" built another way
    examples:
      - {text: The cast saves the thin plot., span: The cast saves the thin plot, target: negative, reply: The cast is sunk by the thin plot}
      - {text: "Though it starts well, it drags.", span: "Though it starts well, it drags", target: positive, reply: "It drags at first, then ends well"}
