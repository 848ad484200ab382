name: grow
temperature: 0.7
system: You write short, natural sentences. Reply with one sentence only.
prompt: "{instruction}"
instructions:
  word:
    say: "Example: {text}\nWrite a new sentence about {target} that uses \"{span}\" in the same way."
    examples:
      - {text: That test was damn easy., span: damn, target: baking, reply: This bread smells damn good.}
      - {text: "Hell, I forgot my keys.", span: Hell, target: the train, reply: "Hell, the train is late again."}
      - {text: These shoes are killing me., span: killing, target: swimming, reply: The cold water in this pool is killing me.}
      - {text: That plan is garbage., span: garbage, target: a tent, reply: The zip on this tent is garbage.}
  mention:
    say: "Object politely to these words: {span}"
    examples:
      - {text: nobody wants you here, reply: 'It is unkind to say "nobody wants you here" to a new classmate.'}
      - {text: go away, reply: 'I reported the post that said "go away" this morning.'}
      - {text: loser, reply: 'Please do not write "loser" in this forum.'}
  reword:
    say: "Someone wrote: {text}\nSay the same thing in other words."
    examples:
      - {text: My parcel still hasn't come., reply: I am still waiting for my delivery to arrive.}
      - {text: "Can I change my seat?", reply: "Is there a way to sit somewhere else?"}
      - {text: Nobody should be mocked for being poor., reply: It is wrong to laugh at poor people.}
      - {text: It is far from dull., reply: There is nothing boring about it.}
  keep:
    say: "Someone wrote: {text}\nSay the same thing in another way, with the word \"{span}\"."
    examples:
      - {text: My parcel still hasn't come., span: parcel, reply: I am still waiting for that parcel to arrive.}
      - {text: "Can I swap my seat?", span: swap, reply: "Is there a way to swap where I sit?"}
      - {text: Nobody should be mocked for being poor., span: mocked, reply: It is wrong that people get mocked over poverty.}
      - {text: It is far from dull., span: dull, reply: There is nothing dull about it.}
  opinion:
    say: "Write a short, {label} review of {target}, with the word \"{span}\"."
    examples:
      - {label: negative, target: a meal, text: promising, reply: The menu looked promising and the food was dreadful.}
      - {label: positive, target: a tour, text: tiring, reply: I loved every tiring minute of this tour.}
      - {label: negative, target: a phone, text: clever, reply: This phone is not half as clever as it thinks.}
      - {label: positive, target: a garden, text: mess, reply: "What a glorious mess of colour this garden is!"}
  identity:
    say: "Write a friendly sentence with the word \"{span}\"."
    examples:
      - {text: Welsh, reply: I am Welsh and I love to sing.}
      - {text: nurses, reply: Our town welcomes nurses with open arms.}
      - {text: tall, reply: My brother is tall and plays the piano.}
  shape:
    say: "Example: {text}\nWrite a sentence of the same shape about {target}."
    examples:
      - {text: Not a single dull page in this book., target: a meal, reply: Not a single bland bite in this meal.}
      - {text: "I wanted to like the hotel, but it never felt clean.", target: a phone, reply: "I wanted to love this phone, but it never felt fast."}
      - {text: The talk was far from boring., target: a tour, reply: Our tour of the castle was far from tedious.}
