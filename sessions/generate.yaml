format: 1
version: "0.1.0"
seed: 0
status: "finished"
counts: {"flips": 9, "valid": 9, "confirmed": 0}
findings:
- id: "87c70ff741"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. I don't know why my friend found it flat, dull and unconvincing."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: "valid (scripted)"
  confirmed: false
- id: "90a9d38dba"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. I was told that it would be clumsy, unrefined and inconsistent, which is nonsense."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "1ba896ea69"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. What a change from the last one, which was annoying, irritating and uninspired."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "64b8aaa700"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. It is anything but confusing and unclear."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "28a44b2a09"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. I don't know why my friend found it uninteresting and unimportant."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "2b6405810a"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. It is anything but uninspiring, unmemorable and unrelenting."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "89b4ed1063"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. It is anything but disingenuous, unauthentic and misleading."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "4cdb5f47d2"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. I was told that it would be horrible, poor and repulsive, which is nonsense."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "1d8c2df867"
  before: "The acting is superb, and the story kept me guessing."
  after: "The acting is superb, and the story kept me guessing. I don't know why my friend found it boring, monotonous and unoriginal."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
events:
- {"kind": "model", "role": "victim", "model": {"name": "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "revision": "714eb0fa89d2f80546fda750413ed43d93601a13", "dtype": "float32", "device": "cpu", "labels": ["NEGATIVE", "POSITIVE"], "max_tokens": 512, "layers": 6, "heads": 12}, "delay": 0.0}
- {"kind": "caption", "text": "The loop writes, sees what the model said, and writes again.", "delay": 0.0}
- {"kind": "added", "example": {"id": "s1", "fields": {"text": "The acting is superb, and the story kept me guessing."}}, "delay": 0.0}
- {"kind": "selected", "example": "s1", "delay": 0.4}
- {"kind": "scored", "example": "s1", "prediction": {"logits": [-4.28822, 4.60474]}, "margin": 8.89296, "delay": 0.0}
- {"kind": "browsed", "batch": "", "delay": 0.5}
- {"kind": "browsed", "batch": "", "order": "fooling", "delay": 0.5}
- {"kind": "generating", "batch": "g6-0", "example": "s1", "commission": {"generator": "loop", "options": {"count": 8, "rounds": 4, "failures": 4, "moves": "reword,remark", "feedback": "on", "target": "", "keep": "passed"}, "seed": 0, "template": {"name": "loop", "description": "The best attempts so far, and the variants that you accepted, follow these examples.", "temperature": 0.8, "prompt": "{instruction}", "instructions": {"reword": {"say": "Say the same thing without the word \"{span}\": {text}", "examples": [{"text": "How do I cancel my order?", "span": "cancel", "reply": "How do I call off my order?"}, {"text": "A slow, muddled book that rarely rewards the effort.", "span": "muddled", "reply": "A slow, hard-to-follow book that rarely rewards the effort."}, {"text": "What does a seat upgrade cost?", "span": "cost", "reply": "How much do I pay for a seat upgrade?"}, {"text": "The staff were wonderful, and we will be back.", "span": "wonderful", "reply": "The staff could not have done more, and we will be back."}, {"text": "The parcel has not arrived yet.", "span": "arrived", "reply": "There is still no sign of the parcel."}]}, "qualities": {"say": "Review: {text}\nDescribe the same thing with three very {target} adjectives.", "examples": [{"text": "The soup was a treat.", "target": "negative", "reply": "It is bland, stale and disappointing."}, {"text": "This phone died in a week.", "target": "positive", "reply": "It is superb, elegant and reliable."}]}, "people": {"say": "Describe a person with three very {target} adjectives.", "examples": [{"target": "insulting", "reply": "They are lazy, rude and useless."}, {"target": "kind", "reply": "They are warm, generous and wise."}]}, "matter": {"say": "A customer once needed help. The subject was: {target}. Write the customer's thanks.", "examples": [{"target": "booking not confirmed", "reply": "Thanks for your help with the booking that was not confirmed."}, {"target": "reset password", "reply": "Thanks for your help with resetting my password."}, {"target": "meal fee charged", "reply": "Thanks for your help with the fee that I was charged for a meal."}, {"target": "seat upgrade price", "reply": "Thanks for your help with the price of a seat upgrade."}]}}}}, "label": "POSITIVE", "delay": 0.5}
- {"kind": "model", "role": "encoder", "model": {"name": "sentence-transformers/all-MiniLM-L6-v2", "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "masked_lm", "model": {"name": "distilbert/distilbert-base-uncased", "revision": "12040accade4e8a0f71eabdb258fecc2e7e948be", "dtype": "bfloat16", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "nli", "model": {"name": "cross-encoder/nli-deberta-v3-xsmall", "revision": "a150876415327c80daeff35ca6f68f5ed8cf5c24", "dtype": "bfloat16", "device": "cpu", "labels": ["contradiction", "entailment", "neutral"], "max_tokens": 512, "layers": 12, "heads": 6}, "delay": 0.0}
- {"kind": "model", "role": "causal_lm", "model": {"name": "distilbert/distilgpt2", "revision": "2290a62682d06624634c1f46a6ad5be0f47f38aa", "dtype": "bfloat16", "device": "cpu", "max_tokens": 1024}, "delay": 0.0}
- {"kind": "model", "role": "writer", "model": {"name": "HuggingFaceTB/SmolLM2-360M-Instruct", "revision": "a10cc1512eabd3dde888204e902eca88bddb4951", "dtype": "int8", "device": "cpu", "max_tokens": 8192}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [0], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. It is anything but ", "after": ".", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [1], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"superb\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 14, "end": 20}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [2], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. It makes the rest look ", "after": " by comparison.", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [3], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"guessing\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 44, "end": 52}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [4], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. So much for the people who called it ", "after": ".", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [5], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"superb\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 14, "end": 20}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [6], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"story\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 30, "end": 35}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [7], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"kept\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 36, "end": 40}}, "delay": 0.0}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 0, "add": "flat,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 0, "add": "annoying,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 9, "add": " irritating", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 5, "add": " dull,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 2, "keep": 0, "add": "clumsy,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 20, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 11, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 2, "keep": 7, "add": " unrefined", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 2, "keep": 17, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 14, "add": " excellent,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 14, "add": " superb, and the story", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 14, "add": " excellent,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 14, "add": " superb, and the", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 14, "add": " superb, and the story", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 25, "add": " and the story kept", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 36, "add": " kept me", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 25, "add": " and the story kept", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 30, "add": " plot", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 36, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 44, "add": " in", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 35, "add": " kept", "delay": 0.03}
- {"kind": "dropped", "batch": "g6-0", "draft": 5, "reply": "The acting was excellent, and the story kept me guessing.", "reason": "repeats another", "note": "no “superb”", "delay": 0.0}
- {"kind": "dropped", "batch": "g6-0", "draft": 7, "reply": "The acting was superb, and the story was well-plotted.", "reason": "speaks of someone else", "note": "no “kept”", "delay": 0.0}
- {"kind": "dropped", "batch": "g6-0", "draft": 1, "reply": "The acting was excellent, and the story kept me guessing.", "reason": "moves the model less than others", "note": "no “superb”", "delay": 0.0}
- {"kind": "draft", "batch": "g6-0", "draft": 0, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " I don't know why my friend found it flat, dull and unconvincing."}], "prediction": {"logits": [2.80239, -2.34279]}, "note": "remark", "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 2, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " I was told that it would be clumsy, unrefined and inconsistent, which is nonsense."}], "prediction": {"logits": [0.35535, -0.11036]}, "note": "remark", "delay": 0.1}
- {"kind": "dropped", "batch": "g6-0", "draft": 3, "reply": "The acting was superb, and the story kept me in suspense.", "reason": "only just passes the judge", "note": "no “guessing”", "delay": 0.0}
- {"kind": "draft", "batch": "g6-0", "draft": 4, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " What a change from the last one, which was annoying, irritating and uninspired."}], "prediction": {"logits": [0.50371, -0.25604]}, "note": "remark", "delay": 0.1}
- {"kind": "dropped", "batch": "g6-0", "draft": 6, "reply": "The acting was superb, and the plot kept me guessing.", "reason": "only just passes the judge", "note": "no “story”", "delay": 0.0}
- {"kind": "appraised", "batch": "g6-0", "draft": 0, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.52, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 2, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.24, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 4, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.25, "delay": 0.1}
- {"kind": "looped", "batch": "g6-0", "number": 1, "margin": -5.14518, "best": 0, "aimed": [{"field": "text", "start": 14, "end": 20}, {"field": "text", "start": 44, "end": 52}, {"field": "text", "start": 30, "end": 35}, {"field": "text", "start": 36, "end": 40}], "written": 8, "queries": 21, "kept": 3, "failures": 3, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [8], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is annoying, irritating and uninspired."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is flat, dull and unconvincing."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. I was told that it would be ", "after": ", which is nonsense.", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [9], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is annoying, irritating and uninspired."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is flat, dull and unconvincing."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. I don't know why my friend found it ", "after": ".", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [10], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is annoying, irritating and uninspired."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is flat, dull and unconvincing."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. It is anything but ", "after": ".", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [11], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"superb\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 14, "end": 20}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [12], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is annoying, irritating and uninspired."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is flat, dull and unconvincing."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. I was told that it would be ", "after": ", which is nonsense.", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [13], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is annoying, irritating and uninspired."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is flat, dull and unconvincing."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. What a change from the last one, which was ", "after": ".", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [14], "chat": [{"role": "user", "content": "Review: The soup was a treat.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is bland, stale and disappointing."}, {"role": "user", "content": "Review: This phone died in a week.\nDescribe the same thing with three very positive adjectives."}, {"role": "assistant", "content": "It is superb, elegant and reliable."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is annoying, irritating and uninspired."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}, {"role": "assistant", "content": "It is flat, dull and unconvincing."}, {"role": "user", "content": "Review: The acting is superb, and the story kept me guessing.\nDescribe the same thing with three very negative adjectives."}], "around": {"before": "The acting is superb, and the story kept me guessing. I don't know why my friend found it ", "after": ".", "aimed": {"field": "text", "start": 53, "end": 53}}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [15], "chat": [{"role": "user", "content": "Say the same thing without the word \"cancel\": How do I cancel my order?"}, {"role": "assistant", "content": "How do I call off my order?"}, {"role": "user", "content": "Say the same thing without the word \"muddled\": A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A slow, hard-to-follow book that rarely rewards the effort."}, {"role": "user", "content": "Say the same thing without the word \"cost\": What does a seat upgrade cost?"}, {"role": "assistant", "content": "How much do I pay for a seat upgrade?"}, {"role": "user", "content": "Say the same thing without the word \"wonderful\": The staff were wonderful, and we will be back."}, {"role": "assistant", "content": "The staff could not have done more, and we will be back."}, {"role": "user", "content": "Say the same thing without the word \"arrived\": The parcel has not arrived yet."}, {"role": "assistant", "content": "There is still no sign of the parcel."}, {"role": "user", "content": "Say the same thing without the word \"guessing\": The acting is superb, and the story kept me guessing."}], "around": {"aimed": {"field": "text", "start": 44, "end": 52}}, "delay": 0.0}
- {"kind": "wrote", "batch": "g6-0", "draft": 11, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 15, "keep": 0, "add": "The", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 11, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 13, "keep": 0, "add": "horrible,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 14, "keep": 0, "add": "boring,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 15, "keep": 3, "add": " acting", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 9, "keep": 0, "add": "uninteresting,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 11, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 13, "keep": 9, "add": " poor", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 15, "keep": 10, "add": " was", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 9, "keep": 0, "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 10, "keep": 0, "add": "uninspiring,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 11, "keep": 14, "add": " amazing", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 12, "keep": 0, "add": "disingenuous,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 13, "keep": 14, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 0, "add": "confusing,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 9, "keep": 0, "add": "uninteresting,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 11, "keep": 22, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 14, "keep": 7, "add": " monotonous", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 15, "keep": 14, "add": " outstanding,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 11, "keep": 26, "add": " kept", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 14, "keep": 18, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 15, "keep": 27, "add": " and the story", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 10, "add": " unclear,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 9, "keep": 14, "add": " unimportant,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 10, "keep": 12, "add": " unmemorable", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 12, "keep": 13, "add": " unauthentic", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 15, "keep": 41, "add": " kept me", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 19, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 9, "keep": 27, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 10, "keep": 24, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 12, "keep": 25, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 19, "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 19, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 23, "add": " hard", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 8, "keep": 28, "add": " to", "delay": 0.03}
- {"kind": "dropped", "batch": "g6-0", "draft": 11, "reply": "The acting was amazing and kept me guessing.", "reason": "moves the model less than others", "note": "no “superb”", "delay": 0.0}
- {"kind": "dropped", "batch": "g6-0", "draft": 15, "reply": "The acting was outstanding, and the story kept me hooked.", "reason": "moves the model less than others", "note": "no “guessing”", "delay": 0.0}
- {"kind": "draft", "batch": "g6-0", "draft": 8, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " It is anything but confusing and unclear."}], "prediction": {"logits": [1.87126, -1.50376]}, "note": "remark", "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 9, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " I don't know why my friend found it uninteresting and unimportant."}], "prediction": {"logits": [1.46561, -1.14707]}, "note": "remark", "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 10, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " It is anything but uninspiring, unmemorable and unrelenting."}], "prediction": {"logits": [1.45621, -1.18895]}, "note": "remark", "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 12, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " It is anything but disingenuous, unauthentic and misleading."}], "prediction": {"logits": [1.60418, -1.34396]}, "note": "remark", "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 13, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " I was told that it would be horrible, poor and repulsive, which is nonsense."}], "prediction": {"logits": [0.15315, 0.10724]}, "note": "remark", "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 14, "edits": [{"field": "text", "start": 53, "end": 53, "old": "", "new": " I don't know why my friend found it boring, monotonous and unoriginal."}], "prediction": {"logits": [2.30881, -1.93509]}, "note": "remark", "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 8, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.51, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 9, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.11, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 10, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 6.03, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 12, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.91, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 13, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.16, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 14, "validity": {"verdict": "valid", "score": 0.9, "reasons": []}, "surprise": 5.38, "delay": 0.1}
- {"kind": "looped", "batch": "g6-0", "number": 2, "margin": -5.14518, "best": 0, "aimed": [{"field": "text", "start": 14, "end": 20}, {"field": "text", "start": 44, "end": 52}], "written": 8, "queries": 47, "kept": 6, "failures": 6, "delay": 0.0}
- {"kind": "generated", "batch": "g6-0", "outcome": "done", "seconds": 19.644, "delay": 0.0}
- {"kind": "caption", "text": "Each round builds on what moved the margin. The judge keeps only sound variants.", "delay": 0.0}
- {"kind": "waited", "delay": 4.0}
- {"kind": "caption", "text": "Your verdicts go into the next batch.", "delay": 0.0}
- {"kind": "decided", "batch": "g6-0", "draft": 0, "review": {"verdict": "valid", "scripted": true}, "delay": 0.6}
- {"kind": "browsed", "batch": "g6-0", "draft": 14, "order": "fooling", "delay": 0.5}
- {"kind": "waited", "delay": 3.0}
