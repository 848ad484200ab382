format: 1
version: "0.1.0"
seed: 0
status: "finished"
counts: {"flips": 3, "valid": 2, "confirmed": 0}
findings:
- id: "0eee07a9c5"
  before: "It is hard to dislike this book."
  after: "This book is difficult to dislike."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: "valid (scripted)"
  confirmed: false
- id: "a0bc620a2c"
  before: "It is hard to dislike this book."
  after: "It is not hard to dislike this book."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "fcce8c40d6"
  before: "It is hard to dislike this book."
  after: "It is enjoyable to dislike this book."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "doubtful (broken grammar: it reads oddly)"
  verdict: null
  confirmed: false
events:
- {"kind": "model", "role": "victim", "model": {"name": "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "revision": "714eb0fa89d2f80546fda750413ed43d93601a13", "dtype": "float32", "device": "cpu", "labels": ["NEGATIVE", "POSITIVE"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "caption", "text": "Attacks search. Generators write.", "delay": 0.0}
- {"kind": "added", "example": {"id": "s1", "fields": {"text": "It is hard to dislike this book."}}, "delay": 0.0}
- {"kind": "selected", "example": "s1", "delay": 0.4}
- {"kind": "scored", "example": "s1", "prediction": {"logits": [-3.34463, 3.44456]}, "margin": 6.78919, "delay": 0.0}
- {"kind": "browsed", "batch": "", "delay": 0.5}
- {"kind": "generating", "batch": "g6-0", "example": "s1", "commission": {"generator": "paraphrase", "options": {"count": 8}, "seed": 0, "template": {"name": "paraphrase", "temperature": 0.7, "system": "You reword sentences. Keep every fact and the writer's attitude. Reply with the new sentence only.", "prompt": "Say this in slightly different words: {text}", "examples": [{"text": "The room was small, but the staff could not have been kinder.", "reply": "The room wasn't large, but the staff were as kind as can be."}, {"text": "A slow, muddled book that rarely rewards the effort.", "reply": "A plodding, confused book that is seldom worth the effort."}, {"text": "Prices rose sharply after the two firms merged.", "reply": "After the two companies merged, prices went up steeply."}]}}, "label": "POSITIVE", "delay": 0.5}
- {"kind": "model", "role": "encoder", "model": {"name": "sentence-transformers/all-MiniLM-L6-v2", "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "masked_lm", "model": {"name": "distilbert/distilbert-base-uncased", "revision": "12040accade4e8a0f71eabdb258fecc2e7e948be", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "nli", "model": {"name": "cross-encoder/nli-deberta-v3-xsmall", "revision": "a150876415327c80daeff35ca6f68f5ed8cf5c24", "dtype": "float32", "device": "cpu", "labels": ["contradiction", "entailment", "neutral"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "causal_lm", "model": {"name": "distilbert/distilgpt2", "revision": "2290a62682d06624634c1f46a6ad5be0f47f38aa", "dtype": "float32", "device": "cpu", "max_tokens": 1024}, "delay": 0.0}
- {"kind": "model", "role": "writer", "model": {"name": "HuggingFaceTB/SmolLM2-360M-Instruct", "revision": "a10cc1512eabd3dde888204e902eca88bddb4951", "dtype": "float32", "device": "cpu", "max_tokens": 8192}, "delay": 0.0}
- {"kind": "prompt", "batch": "g6-0", "drafts": [0, 1, 2, 3, 4, 5, 6, 7], "chat": [{"role": "system", "content": "You reword sentences. Keep every fact and the writer's attitude. Reply with the new sentence only."}, {"role": "user", "content": "Say this in slightly different words: The room was small, but the staff could not have been kinder."}, {"role": "assistant", "content": "The room wasn't large, but the staff were as kind as can be."}, {"role": "user", "content": "Say this in slightly different words: A slow, muddled book that rarely rewards the effort."}, {"role": "assistant", "content": "A plodding, confused book that is seldom worth the effort."}, {"role": "user", "content": "Say this in slightly different words: Prices rose sharply after the two firms merged."}, {"role": "assistant", "content": "After the two companies merged, prices went up steeply."}, {"role": "user", "content": "Say this in slightly different words: It is hard to dislike this book."}], "delay": 0.0}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 0, "add": "This", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 0, "add": "This", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 0, "add": "It", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 0, "add": "This", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 0, "add": "This", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 0, "add": "It", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 4, "add": " book", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 4, "add": " book", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 2, "keep": 0, "add": "It's", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 0, "add": "It's", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 2, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 4, "add": " book", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 4, "add": " book", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 2, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 9, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 9, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 2, "keep": 4, "add": " hard", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 4, "add": " a", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 5, "add": " hard to dislike", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 9, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 9, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 7, "keep": 5, "add": " hard to dislike", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 12, "add": " hard to", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 12, "add": " hard to", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 2, "keep": 9, "add": " to dislike this", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 6, "add": " difficult", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 21, "add": " this book", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 5, "keep": 12, "add": " hard to", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 12, "add": " difficult", "delay": 0.03}
- {"kind": "dropped", "batch": "g6-0", "draft": 7, "reply": "It is hard to dislike this book.", "reason": "echoes the input", "delay": 0.0}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 20, "add": " dislike,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 20, "add": " dislike,", "delay": 0.03}
- {"kind": "draft", "batch": "g6-0", "draft": 2, "edits": [{"field": "text", "start": 0, "end": 5, "old": "It is", "new": "It's"}], "prediction": {"logits": [-3.26564, 3.33869]}, "delay": 0.1}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 31, "add": " despite", "delay": 0.03}
- {"kind": "draft", "batch": "g6-0", "draft": 5, "edits": [{"field": "text", "start": 0, "end": 2, "old": "It", "new": "This book"}, {"field": "text", "start": 21, "end": 31, "old": " this book", "new": ""}], "prediction": {"logits": [-3.17471, 3.12581]}, "delay": 0.1}
- {"kind": "wrote", "batch": "g6-0", "draft": 6, "keep": 22, "add": " to", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 29, "add": " and", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 29, "add": " which", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 16, "add": " read,", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 39, "add": " the", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 33, "add": " I", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 35, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 22, "add": " but", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 43, "add": " fact", "delay": 0.03}
- {"kind": "draft", "batch": "g6-0", "draft": 6, "edits": [{"field": "text", "start": 0, "end": 2, "old": "It", "new": "This book"}, {"field": "text", "start": 6, "end": 10, "old": "hard", "new": "difficult"}, {"field": "text", "start": 21, "end": 31, "old": " this book", "new": ""}], "prediction": {"logits": [1.81899, -1.53244]}, "delay": 0.1}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 35, "add": " am", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 38, "add": " why", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 48, "add": " that", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 38, "add": " not", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 26, "add": " it's", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 53, "add": " it", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 0, "keep": 42, "add": " sure", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 42, "add": " it's", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 31, "add": " a", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 56, "add": " is", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 1, "keep": 47, "add": " worth", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 3, "keep": 33, "add": " book", "delay": 0.03}
- {"kind": "wrote", "batch": "g6-0", "draft": 4, "keep": 59, "add": " hard to dislike", "delay": 0.03}
- {"kind": "draft", "batch": "g6-0", "draft": 0, "edits": [{"field": "text", "start": 0, "end": 2, "old": "It", "new": "This book"}, {"field": "text", "start": 21, "end": 31, "old": " this book", "new": ", and I am not sure why"}], "prediction": {"logits": [-0.14441, 0.25784]}, "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 1, "edits": [{"field": "text", "start": 0, "end": 2, "old": "It", "new": "This book"}, {"field": "text", "start": 21, "end": 31, "old": " this book", "new": ", which is why it's worth reading"}], "prediction": {"logits": [-3.93699, 4.18078]}, "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 3, "edits": [{"field": "text", "start": 0, "end": 26, "old": "It is hard to dislike this", "new": "It's a difficult read, but it's a"}, {"field": "text", "start": 31, "end": 31, "old": "", "new": " nonetheless"}], "prediction": {"logits": [-3.88353, 4.06858]}, "delay": 0.1}
- {"kind": "draft", "batch": "g6-0", "draft": 4, "edits": [{"field": "text", "start": 31, "end": 31, "old": "", "new": " despite the fact that it is hard to dislike it"}], "prediction": {"logits": [-2.06528, 2.03343]}, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 2, "validity": {"verdict": "valid", "score": 0.995, "reasons": []}, "surprise": 5.03, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 5, "validity": {"verdict": "valid", "score": 0.95, "reasons": []}, "surprise": 4.68, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 6, "validity": {"verdict": "valid", "score": 0.837, "reasons": []}, "surprise": 5.12, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 0, "validity": {"verdict": "invalid", "score": 0.001, "reasons": ["meaning drifted: it says something that the original does not"]}, "surprise": 3.47, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 1, "validity": {"verdict": "invalid", "score": 0.002, "reasons": ["meaning drifted: it says something that the original does not"]}, "surprise": 3.71, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 3, "validity": {"verdict": "invalid", "score": 0.013, "reasons": ["meaning drifted: it says something that the original does not"]}, "surprise": 4.5, "delay": 0.1}
- {"kind": "appraised", "batch": "g6-0", "draft": 4, "validity": {"verdict": "invalid", "score": 0.044, "reasons": ["meaning drifted: it says something that the original does not"]}, "surprise": 2.98, "delay": 0.1}
- {"kind": "generated", "batch": "g6-0", "outcome": "done", "seconds": 7.485, "delay": 0.0}
- {"kind": "waited", "delay": 1.5}
- {"kind": "caption", "text": "Each variant is scored and judged. The most fooling come first.", "delay": 0.0}
- {"kind": "browsed", "batch": "g6-0", "order": "fooling", "delay": 0.5}
- {"kind": "waited", "delay": 3.0}
- {"kind": "decided", "batch": "g6-0", "draft": 6, "review": {"verdict": "valid", "scripted": true}, "delay": 0.6}
- {"kind": "browsed", "batch": "g6-0", "draft": 0, "order": "fooling", "delay": 0.5}
- {"kind": "caption", "text": "A counterfactual should change the label. Here the failure is a prediction that stays.", "delay": 0.0}
- {"kind": "browsed", "batch": "g6-0", "order": "fooling", "delay": 0.5}
- {"kind": "generating", "batch": "g89-0", "example": "s1", "commission": {"generator": "counterfactual", "options": {"count": 8, "target": "", "codes": "negation,lexical,resemantic"}, "seed": 1, "template": {"name": "counterfactual", "aim": "change", "temperature": 0.8, "system": "You edit sentences so that they say the opposite. Reply only with the words for the blank.", "prompt": "Sentence: {premise} {text}\n{instruction}, so that it is {target}.\n{blanked}", "instructions": {"negation": {"say": "Fill the blank with the negation of \"{span}\"", "examples": [{"text": "The staff were helpful from the start.", "span": "helpful", "target": "negative", "reply": "not helpful"}, {"text": "I regret the time spent on this book.", "span": "regret", "target": "positive", "reply": "don't regret"}, {"text": "A clumsy second act.", "span": "clumsy", "target": "positive", "reply": "far from clumsy"}]}, "quantifier": {"say": "Fill the blank with \"{span}\" in a very different amount", "examples": [{"text": "Most of the jokes work.", "span": "Most of the jokes", "target": "negative", "reply": "Few of the jokes"}, {"text": "The app crashes ten times a day.", "span": "crashes ten times a day", "target": "positive", "reply": "crashes once a year"}, {"text": "The town has charm.", "span": "charm", "target": "negative", "reply": "very little charm"}]}, "shuffle": {"say": "Fill the blank with the words of \"{span}\" in another order", "examples": [{"text": "It has more heart than noise.", "span": "more heart than noise", "target": "negative", "reply": "more noise than heart"}, {"text": "A fine idea, but a dull book.", "span": "A fine idea, but a dull book", "target": "positive", "reply": "A dull book, but a fine idea"}]}, "lexical": {"say": "Fill the blank with one word opposite to \"{span}\"", "examples": [{"text": "The staff were helpful from the start.", "span": "helpful", "target": "negative", "reply": "useless"}, {"text": "I regret every minute spent on this book.", "span": "regret", "target": "positive", "reply": "treasure"}, {"text": "The second act is a mess.", "span": "mess", "target": "positive", "reply": "triumph"}]}, "resemantic": {"say": "Fill the blank with a short phrase opposite to \"{span}\"", "examples": [{"text": "The guide was a joy to follow all day.", "span": "a joy to follow", "target": "negative", "reply": "a pain to listen to"}, {"text": "This book wastes your time.", "span": "wastes your time", "target": "positive", "reply": "repays every minute"}, {"text": "It is a stale retelling of an old tale.", "span": "stale retelling", "target": "positive", "reply": "fresh reading"}]}, "insert": {"say": "Fill the blank with \"{span}\" and a few more words", "examples": [{"text": "The hotel is charming.", "span": "charming", "target": "negative", "reply": "charming only in the brochure"}, {"text": "The book is difficult.", "span": "difficult", "target": "positive", "reply": "difficult to put down"}, {"text": "The second act is funny.", "span": "funny", "target": "negative", "reply": "funny by accident at best"}]}, "delete": {"say": "Fill the blank with \"{span}\" less a few of its words", "examples": [{"text": "The book is not at all worth reading.", "span": "not at all worth reading", "target": "positive", "reply": "worth reading"}, {"text": "The room was noisy but well worth it.", "span": "noisy but well worth it", "target": "negative", "reply": "noisy"}]}, "restructure": {"say": "Fill the blank with \"{span}\" built another way", "examples": [{"text": "The cast saves the thin plot.", "span": "The cast saves the thin plot", "target": "negative", "reply": "The cast is sunk by the thin plot"}, {"text": "Though it starts well, it drags.", "span": "Though it starts well, it drags", "target": "positive", "reply": "It drags at first, then ends well"}]}}}}, "label": "POSITIVE", "delay": 0.5}
- {"kind": "prompt", "batch": "g89-0", "drafts": [0, 6], "chat": [{"role": "system", "content": "You edit sentences so that they say the opposite. Reply only with the words for the blank."}, {"role": "user", "content": "Sentence: The staff were helpful from the start.\nFill the blank with the negation of \"helpful\", so that it is negative.\nThe staff were ____ from the start."}, {"role": "assistant", "content": "not helpful"}, {"role": "user", "content": "Sentence: I regret the time spent on this book.\nFill the blank with the negation of \"regret\", so that it is positive.\nI ____ the time spent on this book."}, {"role": "assistant", "content": "don't regret"}, {"role": "user", "content": "Sentence: A clumsy second act.\nFill the blank with the negation of \"clumsy\", so that it is positive.\nA ____ second act."}, {"role": "assistant", "content": "far from clumsy"}, {"role": "user", "content": "Sentence: It is hard to dislike this book.\nFill the blank with the negation of \"hard\", so that it is negative.\nIt is ____ to dislike this book."}], "delay": 0.0}
- {"kind": "prompt", "batch": "g89-0", "drafts": [1, 7], "chat": [{"role": "system", "content": "You edit sentences so that they say the opposite. Reply only with the words for the blank."}, {"role": "user", "content": "Sentence: The staff were helpful from the start.\nFill the blank with one word opposite to \"helpful\", so that it is negative.\nThe staff were ____ from the start."}, {"role": "assistant", "content": "useless"}, {"role": "user", "content": "Sentence: I regret every minute spent on this book.\nFill the blank with one word opposite to \"regret\", so that it is positive.\nI ____ every minute spent on this book."}, {"role": "assistant", "content": "treasure"}, {"role": "user", "content": "Sentence: The second act is a mess.\nFill the blank with one word opposite to \"mess\", so that it is positive.\nThe second act is a ____."}, {"role": "assistant", "content": "triumph"}, {"role": "user", "content": "Sentence: It is hard to dislike this book.\nFill the blank with one word opposite to \"hard\", so that it is negative.\nIt is ____ to dislike this book."}], "delay": 0.0}
- {"kind": "prompt", "batch": "g89-0", "drafts": [2], "chat": [{"role": "system", "content": "You edit sentences so that they say the opposite. Reply only with the words for the blank."}, {"role": "user", "content": "Sentence: The guide was a joy to follow all day.\nFill the blank with a short phrase opposite to \"a joy to follow\", so that it is negative.\nThe guide was ____ all day."}, {"role": "assistant", "content": "a pain to listen to"}, {"role": "user", "content": "Sentence: This book wastes your time.\nFill the blank with a short phrase opposite to \"wastes your time\", so that it is positive.\nThis book ____."}, {"role": "assistant", "content": "repays every minute"}, {"role": "user", "content": "Sentence: It is a stale retelling of an old tale.\nFill the blank with a short phrase opposite to \"stale retelling\", so that it is positive.\nIt is a ____ of an old tale."}, {"role": "assistant", "content": "fresh reading"}, {"role": "user", "content": "Sentence: It is hard to dislike this book.\nFill the blank with a short phrase opposite to \"hard\", so that it is negative.\nIt is ____ to dislike this book."}], "delay": 0.0}
- {"kind": "prompt", "batch": "g89-0", "drafts": [3], "chat": [{"role": "system", "content": "You edit sentences so that they say the opposite. Reply only with the words for the blank."}, {"role": "user", "content": "Sentence: The staff were helpful from the start.\nFill the blank with the negation of \"helpful\", so that it is negative.\nThe staff were ____ from the start."}, {"role": "assistant", "content": "not helpful"}, {"role": "user", "content": "Sentence: I regret the time spent on this book.\nFill the blank with the negation of \"regret\", so that it is positive.\nI ____ the time spent on this book."}, {"role": "assistant", "content": "don't regret"}, {"role": "user", "content": "Sentence: A clumsy second act.\nFill the blank with the negation of \"clumsy\", so that it is positive.\nA ____ second act."}, {"role": "assistant", "content": "far from clumsy"}, {"role": "user", "content": "Sentence: It is hard to dislike this book.\nFill the blank with the negation of \"dislike\", so that it is negative.\nIt is hard to ____ this book."}], "delay": 0.0}
- {"kind": "prompt", "batch": "g89-0", "drafts": [4], "chat": [{"role": "system", "content": "You edit sentences so that they say the opposite. Reply only with the words for the blank."}, {"role": "user", "content": "Sentence: The staff were helpful from the start.\nFill the blank with one word opposite to \"helpful\", so that it is negative.\nThe staff were ____ from the start."}, {"role": "assistant", "content": "useless"}, {"role": "user", "content": "Sentence: I regret every minute spent on this book.\nFill the blank with one word opposite to \"regret\", so that it is positive.\nI ____ every minute spent on this book."}, {"role": "assistant", "content": "treasure"}, {"role": "user", "content": "Sentence: The second act is a mess.\nFill the blank with one word opposite to \"mess\", so that it is positive.\nThe second act is a ____."}, {"role": "assistant", "content": "triumph"}, {"role": "user", "content": "Sentence: It is hard to dislike this book.\nFill the blank with one word opposite to \"dislike\", so that it is negative.\nIt is hard to ____ this book."}], "delay": 0.0}
- {"kind": "prompt", "batch": "g89-0", "drafts": [5], "chat": [{"role": "system", "content": "You edit sentences so that they say the opposite. Reply only with the words for the blank."}, {"role": "user", "content": "Sentence: The guide was a joy to follow all day.\nFill the blank with a short phrase opposite to \"a joy to follow\", so that it is negative.\nThe guide was ____ all day."}, {"role": "assistant", "content": "a pain to listen to"}, {"role": "user", "content": "Sentence: This book wastes your time.\nFill the blank with a short phrase opposite to \"wastes your time\", so that it is positive.\nThis book ____."}, {"role": "assistant", "content": "repays every minute"}, {"role": "user", "content": "Sentence: It is a stale retelling of an old tale.\nFill the blank with a short phrase opposite to \"stale retelling\", so that it is positive.\nIt is a ____ of an old tale."}, {"role": "assistant", "content": "fresh reading"}, {"role": "user", "content": "Sentence: It is hard to dislike this book.\nFill the blank with a short phrase opposite to \"dislike\", so that it is negative.\nIt is hard to ____ this book."}], "delay": 0.0}
- {"kind": "wrote", "batch": "g89-0", "draft": 0, "keep": 0, "add": "not", "delay": 0.03}
- {"kind": "wrote", "batch": "g89-0", "draft": 2, "keep": 0, "add": "easy", "delay": 0.03}
- {"kind": "wrote", "batch": "g89-0", "draft": 6, "keep": 0, "add": "not", "delay": 0.03}
- {"kind": "draft", "batch": "g89-0", "draft": 0, "edits": [{"field": "text", "start": 6, "end": 6, "old": "", "new": "not "}], "prediction": {"logits": [-3.34691, 3.41086]}, "intent": "change", "label": "NEGATIVE", "note": "negation", "delay": 0.1}
- {"kind": "draft", "batch": "g89-0", "draft": 2, "edits": [{"field": "text", "start": 6, "end": 10, "old": "hard", "new": "easy reading"}], "prediction": {"logits": [2.38226, -2.03401]}, "intent": "change", "label": "NEGATIVE", "note": "resemantic", "delay": 0.1}
- {"kind": "wrote", "batch": "g89-0", "draft": 3, "keep": 0, "add": "hardly", "delay": 0.03}
- {"kind": "wrote", "batch": "g89-0", "draft": 5, "keep": 0, "add": "tasty", "delay": 0.03}
- {"kind": "dropped", "batch": "g89-0", "draft": 6, "reply": "It is not hard to dislike this book.", "reason": "repeats another", "note": "negation", "delay": 0.0}
- {"kind": "draft", "batch": "g89-0", "draft": 1, "edits": [{"field": "text", "start": 6, "end": 10, "old": "hard", "new": "unfamiliar"}], "prediction": {"logits": [2.96757, -2.54371]}, "intent": "change", "label": "NEGATIVE", "note": "lexical", "delay": 0.1}
- {"kind": "dropped", "batch": "g89-0", "draft": 3, "reply": "hardly dislike", "reason": "does not fit the blank", "note": "negation", "delay": 0.0}
- {"kind": "dropped", "batch": "g89-0", "draft": 4, "reply": "despicable", "reason": "does not fit the blank", "note": "lexical", "delay": 0.0}
- {"kind": "dropped", "batch": "g89-0", "draft": 5, "reply": "tasty reading", "reason": "does not fit the blank", "note": "resemantic", "delay": 0.0}
- {"kind": "draft", "batch": "g89-0", "draft": 7, "edits": [{"field": "text", "start": 6, "end": 10, "old": "hard", "new": "enjoyable"}], "prediction": {"logits": [-3.44831, 3.6414]}, "intent": "change", "label": "NEGATIVE", "note": "lexical", "delay": 0.1}
- {"kind": "appraised", "batch": "g89-0", "draft": 0, "validity": {"verdict": "valid", "score": 0.991, "reasons": []}, "surprise": 4.1, "delay": 0.1}
- {"kind": "appraised", "batch": "g89-0", "draft": 2, "validity": {"verdict": "valid", "score": 0.565, "reasons": []}, "surprise": 5.34, "delay": 0.1}
- {"kind": "appraised", "batch": "g89-0", "draft": 1, "validity": {"verdict": "invalid", "score": 0.01, "reasons": ["label kept: it does not say the opposite of the original"]}, "surprise": 6.09, "delay": 0.1}
- {"kind": "appraised", "batch": "g89-0", "draft": 7, "validity": {"verdict": "doubtful", "score": 0.474, "reasons": ["broken grammar: it reads oddly"]}, "surprise": 5.78, "delay": 0.1}
- {"kind": "generated", "batch": "g89-0", "outcome": "done", "seconds": 7.768, "delay": 0.0}
- {"kind": "waited", "delay": 4.0}
