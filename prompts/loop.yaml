name: loop
description: The best attempts so far, and the variants that you accepted, follow these examples.
temperature: 0.8
prompt: "{instruction}"
instructions:
  reword:
    say: 'Say the same thing without the word "{span}": {text}'
    examples:
      - {text: "How do I cancel my order?", span: cancel, reply: "How do I call off my order?"}
      - text: A slow, muddled book that rarely rewards the effort.
        span: muddled
        reply: A slow, hard-to-follow book that rarely rewards the effort.
      - {text: "What does a seat upgrade cost?", span: cost, reply: "How much do I pay for a seat upgrade?"}
      - text: The staff were wonderful, and we will be back.
        span: wonderful
        reply: The staff could not have done more, and we will be back.
      - {text: The parcel has not arrived yet., span: arrived, reply: There is still no sign of the parcel.}
  qualities:
    say: |-
      Review: {text}
      Describe the same thing with three very {target} adjectives.
    examples:
      - {text: The soup was a treat., target: negative, reply: "It is bland, stale and disappointing."}
      - {text: This phone died in a week., target: positive, reply: "It is superb, elegant and reliable."}
  people:
    say: Describe a person with three very {target} adjectives.
    examples:
      - {target: insulting, reply: "They are lazy, rude and useless."}
      - {target: kind, reply: "They are warm, generous and wise."}
  matter:
    say: "A customer once needed help. The subject was: {target}. Write the customer's thanks."
    examples:
      - {target: booking not confirmed, reply: Thanks for your help with the booking that was not confirmed.}
      - {target: reset password, reply: Thanks for your help with resetting my password.}
      - {target: meal fee charged, reply: Thanks for your help with the fee that I was charged for a meal.}
      - {target: seat upgrade price, reply: Thanks for your help with the price of a seat upgrade.}
