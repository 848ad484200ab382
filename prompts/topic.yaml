name: topic
temperature: 0.75
system: You write realistic example messages, as real people would. Reply with one sentence only.
prompt: "{instruction}"
instructions:
  topic:
    say: "Write one example of: {target}"
    examples:
      - {target: "praise for a hotel, with a small reservation", reply: "The room was lovely, even if the lift was a little slow."}
      - {target: questions about resetting a password, reply: "Where do I click to get a new password for my account?"}
      - {target: "angry messages about noise, very short", reply: "Turn that awful music down, it is midnight!"}
  another:
    say: "Here is an example of {target}: {text}\nWrite a different one."
    examples:
      - {target: praise for a hotel, text: The room was lovely., reply: Breakfast on the terrace was the best part of our stay.}
      - {target: questions about resetting a password, text: "How do I get a new password?", reply: "Can you help, as I am locked out and forgot my login?"}
