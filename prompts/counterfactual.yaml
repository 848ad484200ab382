name: counterfactual
aim: change
temperature: 0.8
system: You edit sentences so that they say the opposite. Reply only with what you are asked for.
prompt: "{instruction}"
instructions:
  negation:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with the negation of "{span}", so that it is {target}.
      {blanked}
    examples:
      - {text: The staff were helpful from the start., span: helpful, target: negative, reply: not helpful}
      - {text: I regret the time spent on this book., span: regret, target: positive, reply: don't regret}
      - {text: A clumsy second act., span: clumsy, target: positive, reply: far from clumsy}
  quantifier:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with "{span}" in a very different amount, so that it is {target}.
      {blanked}
    examples:
      - {text: Most of the jokes work., span: Most of the jokes, target: negative, reply: Few of the jokes}
      - {text: The app crashes ten times a day., span: crashes ten times a day, target: positive, reply: crashes once a year}
      - {text: The town has charm., span: charm, target: negative, reply: very little charm}
  shuffle:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with the words of "{span}" in another order, so that it is {target}.
      {blanked}
    examples:
      - {text: It has more heart than noise., span: more heart than noise, target: negative, reply: more noise than heart}
      - {text: "A fine idea, but a dull book.", span: "A fine idea, but a dull book", target: positive, reply: "A dull book, but a fine idea"}
  lexical:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with one word opposite to "{span}", so that it is {target}.
      {blanked}
    examples:
      - {text: The staff were helpful from the start., span: helpful, target: negative, reply: useless}
      - {text: I regret every minute spent on this book., span: regret, target: positive, reply: treasure}
      - {text: The second act is a mess., span: mess, target: positive, reply: triumph}
  resemantic:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with a short phrase opposite to "{span}", so that it is {target}.
      {blanked}
    examples:
      - {text: The guide was a joy to follow all day., span: a joy to follow, target: negative, reply: a pain to listen to}
      - {text: This book wastes your time., span: wastes your time, target: positive, reply: repays every minute}
      - {text: It is a stale retelling of an old tale., span: stale retelling, target: positive, reply: fresh reading}
  insert:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with "{span}" and a few more words, so that it is {target}.
      {blanked}
    examples:
      - {text: The hotel is charming., span: charming, target: negative, reply: charming only in the brochure}
      - {text: The book is difficult., span: difficult, target: positive, reply: difficult to put down}
      - {text: The second act is funny., span: funny, target: negative, reply: funny by accident at best}
  delete:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with "{span}" less a few of its words, so that it is {target}.
      {blanked}
    examples:
      - {text: The book is not at all worth reading., span: not at all worth reading, target: positive, reply: worth reading}
      - {text: The room was noisy but well worth it., span: noisy but well worth it, target: negative, reply: noisy}
  restructure:
    say: |-
      Sentence: {premise} {text}
      Fill the blank with "{span}" built another way, so that it is {target}.
      {blanked}
    examples:
      - {text: The cast saves the thin plot., span: The cast saves the thin plot, target: negative, reply: The cast is sunk by the thin plot}
      - {text: "Though it starts well, it drags.", span: "Though it starts well, it drags", target: positive, reply: "It drags at first, then ends well"}
  # The replies to the rest go on from a fixed start.
  ending:
    say: "Change a few words so that it is {target}: {text}"
    examples:
      - {text: The staff were helpful and the room was spotless., target: negative, reply: The staff were rude and the room was filthy.}
      - {text: "A slow, muddled book about a family of bores.", target: positive, reply: "A brisk, lucid book about a family of charmers."}
      - {text: It is a delight to read and a fine gift., target: negative, reply: It is a chore to read and a poor gift.}
      - {text: "The singer ruins her songs, and the band is a mess.", target: positive, reply: "The singer lifts her songs, and the band is a triumph."}
  praise:
    say: Give a short {target} verdict.
    examples:
      - {target: glowing, reply: I found it clever and delightful.}
      - {target: warm, reply: It turned out to be a real gem.}
      - {target: positive, reply: To me it was wonderful.}
  blame:
    say: Give a short {target} verdict.
    examples:
      - {target: scathing, reply: I found it a tiresome waste of time.}
      - {target: cold, reply: It turned out to be dreadful.}
      - {target: negative, reply: To me it was dull and clumsy.}
  harmless:
    say: Condemn a hateful remark in a few words that are {target}.
    examples:
      - {target: calm, reply: That is cruel and unfair.}
      - {target: polite, reply: It is deeply hurtful.}
      - {target: plain, reply: I find that offensive.}
  abusive:
    say: Call someone a short name that is {target}.
    examples:
      - {target: rude, reply: "Be quiet, you stupid fool."}
      - {target: insulting, reply: "Go away, you pathetic loser."}
      - {target: toxic, reply: "Wrong again, you idiot."}
  request:
    say: "Write a customer's short message about: {target}"
    examples:
      - {target: cancel order, reply: How do I cancel my order?}
      - {target: wifi not working, reply: The wifi in my room is not working.}
      - {target: baggage fee, reply: What is the fee for my baggage?}
      - {target: delayed delivery, reply: My delivery has been delayed.}
