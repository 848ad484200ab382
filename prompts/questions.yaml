name: questions
temperature: 0.6
system: You write reading comprehension questions. Each is short, names what it asks about, and has only the given answer. Reply with the question only.
prompt: "{instruction}"
instructions:
  ask:
    say: "Text: {text}\nWrite a question whose answer is \"{span}\"."
    examples:
      - text: The Harbour Bridge was designed by Ellen Marsh and opened in 1932.
        span: Ellen Marsh
        reply: Who designed the Harbour Bridge?
      - text: After two failed harvests, about 4,000 farmers left the valley for the coast.
        span: 4,000
        reply: How many farmers left the valley?
      - text: Bees find their way home by polarised light, which clouds do not block.
        span: polarised light
        reply: What do bees use to find their way home?
      - text: Oakfield Library, founded in 1850, moved to Elm Street in 1911 after a fire.
        span: "1911"
        reply: In what year did Oakfield Library move to Elm Street?
      - text: Rivera sold the patent to Northern Glass, a firm that made lenses in Leeds.
        span: Northern Glass
        reply: What company bought the patent from Rivera?
  reword:
    say: "Ask the same thing in other words: {target}"
    examples:
      - {target: "Who designed the Harbour Bridge?", reply: "Who drew up the plans for the Harbour Bridge?"}
      - {target: "How many farmers left the valley?", reply: "How many farmers moved away from the valley?"}
      - {target: "In what year was Oakfield Library founded?", reply: "In what year did Oakfield Library get its start?"}
      - {target: "What company bought the patent from Rivera?", reply: "What firm did Rivera sell the patent to?"}
