name: paraphrase
temperature: 0.7
system: You reword sentences. Keep every fact and the writer's attitude. Reply with the new sentence only.
prompt: |-
  Say this in slightly different words: {text}
examples:
  - text: The room was small, but the staff could not have been kinder.
    reply: The room wasn't large, but the staff were as kind as can be.
  - text: A slow, muddled book that rarely rewards the effort.
    reply: A plodding, confused book that is seldom worth the effort.
  - text: Prices rose sharply after the two firms merged.
    reply: After the two companies merged, prices went up steeply.
