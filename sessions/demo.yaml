format: 1
version: "0.1.0"
seed: 0
status: "finished"
counts: {"flips": 2, "valid": 1, "confirmed": 0}
findings:
- id: "7ea7ffddcb"
  before: "The author has a clever idea and buries it under dull characters."
  after: "The author has a clever idea and buries it under boring characters."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "14b48cbc0e"
  before: "The author has a clever idea and buries it under dull characters."
  after: "The author has a clever idea and buries it under lively characters."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "invalid (antonym: “lively” is the opposite of “dull”)"
  verdict: null
  confirmed: false
events:
- {"kind": "model", "role": "victim", "model": {"name": "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "revision": "714eb0fa89d2f80546fda750413ed43d93601a13", "dtype": "float32", "device": "cpu", "labels": ["NEGATIVE", "POSITIVE"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "caption", "text": "Type a sentence. The logits follow.", "delay": 0.0}
- {"kind": "typed", "keep": 0, "add": "T", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.92668, -1.48814]}, "delay": 0.0}
- {"kind": "typed", "keep": 1, "add": "h", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-0.60009, 0.62336]}, "delay": 0.0}
- {"kind": "typed", "keep": 2, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.62532, 1.65073]}, "delay": 0.0}
- {"kind": "typed", "keep": 3, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.62532, 1.65073]}, "delay": 0.0}
- {"kind": "typed", "keep": 4, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.10791, 2.14096]}, "delay": 0.0}
- {"kind": "typed", "keep": 5, "add": "u", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.78404, 1.6688]}, "delay": 0.0}
- {"kind": "typed", "keep": 6, "add": "t", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.62503, -2.21402]}, "delay": 0.0}
- {"kind": "typed", "keep": 7, "add": "h", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.98883, -1.72824]}, "delay": 0.0}
- {"kind": "typed", "keep": 8, "add": "o", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.41373, -1.25559]}, "delay": 0.0}
- {"kind": "typed", "keep": 9, "add": "r", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.00659, 3.07521]}, "delay": 0.0}
- {"kind": "typed", "keep": 10, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.00659, 3.07521]}, "delay": 0.0}
- {"kind": "typed", "keep": 11, "add": "h", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.44716, 1.49491]}, "delay": 0.0}
- {"kind": "typed", "keep": 12, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [0.93171, -0.55303]}, "delay": 0.0}
- {"kind": "typed", "keep": 13, "add": "s", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.78386, 2.8909]}, "delay": 0.0}
- {"kind": "typed", "keep": 14, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.78386, 2.8909]}, "delay": 0.0}
- {"kind": "typed", "keep": 15, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.10175, 3.27277]}, "delay": 0.0}
- {"kind": "typed", "keep": 16, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.10175, 3.27277]}, "delay": 0.0}
- {"kind": "typed", "keep": 17, "add": "c", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.11139, 2.22604]}, "delay": 0.0}
- {"kind": "typed", "keep": 18, "add": "l", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.46561, 1.62799]}, "delay": 0.0}
- {"kind": "typed", "keep": 19, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.84235, -1.48465]}, "delay": 0.0}
- {"kind": "typed", "keep": 20, "add": "v", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.56361, 2.67414]}, "delay": 0.0}
- {"kind": "typed", "keep": 21, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.31065, -1.9769]}, "delay": 0.0}
- {"kind": "typed", "keep": 22, "add": "r", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.30119, 4.64654]}, "delay": 0.0}
- {"kind": "typed", "keep": 23, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.30119, 4.64654]}, "delay": 0.0}
- {"kind": "typed", "keep": 24, "add": "i", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.29689, 4.62762]}, "delay": 0.0}
- {"kind": "typed", "keep": 25, "add": "d", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.27766, 4.6098]}, "delay": 0.0}
- {"kind": "typed", "keep": 26, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.24651, 4.55815]}, "delay": 0.0}
- {"kind": "typed", "keep": 27, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.27215, 4.60257]}, "delay": 0.0}
- {"kind": "typed", "keep": 28, "add": " ", "delay": 0.05}
- {"kind": "model", "role": "masked_lm", "model": {"name": "distilbert/distilbert-base-uncased", "revision": "12040accade4e8a0f71eabdb258fecc2e7e948be", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.27215, 4.60257]}, "delay": 0.0}
- {"kind": "typed", "keep": 29, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.19918, 4.51485]}, "delay": 0.0}
- {"kind": "typed", "keep": 30, "add": "n", "delay": 0.05}
- {"kind": "model", "role": "encoder", "model": {"name": "sentence-transformers/all-MiniLM-L6-v2", "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.23487, 4.56601]}, "delay": 0.0}
- {"kind": "typed", "keep": 31, "add": "d", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.30831, 4.64192]}, "delay": 0.0}
- {"kind": "typed", "keep": 32, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.30831, 4.64192]}, "delay": 0.0}
- {"kind": "typed", "keep": 33, "add": "b", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-4.08912, 4.37412]}, "delay": 0.0}
- {"kind": "typed", "keep": 34, "add": "u", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.70259, 3.91137]}, "delay": 0.0}
- {"kind": "typed", "keep": 35, "add": "r", "delay": 0.05}
- {"kind": "model", "role": "nli", "model": {"name": "cross-encoder/nli-deberta-v3-xsmall", "revision": "a150876415327c80daeff35ca6f68f5ed8cf5c24", "dtype": "float32", "device": "cpu", "labels": ["contradiction", "entailment", "neutral"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.25757, 3.44068]}, "delay": 0.0}
- {"kind": "typed", "keep": 36, "add": "i", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.46513, 3.69791]}, "delay": 0.0}
- {"kind": "typed", "keep": 37, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.30057, 3.48897]}, "delay": 0.0}
- {"kind": "typed", "keep": 38, "add": "s", "delay": 0.05}
- {"kind": "model", "role": "causal_lm", "model": {"name": "distilbert/distilgpt2", "revision": "2290a62682d06624634c1f46a6ad5be0f47f38aa", "dtype": "float32", "device": "cpu", "max_tokens": 1024}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.88095, 4.18037]}, "delay": 0.0}
- {"kind": "typed", "keep": 39, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.88095, 4.18037]}, "delay": 0.0}
- {"kind": "typed", "keep": 40, "add": "i", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.80348, 4.10757]}, "delay": 0.0}
- {"kind": "typed", "keep": 41, "add": "t", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.89213, 4.22569]}, "delay": 0.0}
- {"kind": "typed", "keep": 42, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.89213, 4.22569]}, "delay": 0.0}
- {"kind": "typed", "keep": 43, "add": "u", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.77074, 4.09409]}, "delay": 0.0}
- {"kind": "typed", "keep": 44, "add": "n", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.47444, 3.74094]}, "delay": 0.0}
- {"kind": "typed", "keep": 45, "add": "d", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.77759, 2.97864]}, "delay": 0.0}
- {"kind": "typed", "keep": 46, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.65682, 1.77395]}, "delay": 0.0}
- {"kind": "typed", "keep": 47, "add": "r", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.32893, 3.56196]}, "delay": 0.0}
- {"kind": "typed", "keep": 48, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.32893, 3.56196]}, "delay": 0.0}
- {"kind": "typed", "keep": 49, "add": "d", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-3.29066, 3.54987]}, "delay": 0.0}
- {"kind": "typed", "keep": 50, "add": "u", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.84763, 3.04354]}, "delay": 0.0}
- {"kind": "typed", "keep": 51, "add": "l", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.08248, 2.21683]}, "delay": 0.0}
- {"kind": "typed", "keep": 52, "add": "l", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.55395, -2.1918]}, "delay": 0.0}
- {"kind": "typed", "keep": 53, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.55395, -2.1918]}, "delay": 0.0}
- {"kind": "typed", "keep": 54, "add": "c", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.13058, -1.84523]}, "delay": 0.0}
- {"kind": "typed", "keep": 55, "add": "h", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.19737, -1.92674]}, "delay": 0.0}
- {"kind": "typed", "keep": 56, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.89834, -1.62928]}, "delay": 0.0}
- {"kind": "typed", "keep": 57, "add": "r", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.06381, -1.7461]}, "delay": 0.0}
- {"kind": "typed", "keep": 58, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.48644, -2.12726]}, "delay": 0.0}
- {"kind": "typed", "keep": 59, "add": "c", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.18608, -1.86655]}, "delay": 0.0}
- {"kind": "typed", "keep": 60, "add": "t", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.43221, -2.08823]}, "delay": 0.0}
- {"kind": "typed", "keep": 61, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.43447, -2.10252]}, "delay": 0.0}
- {"kind": "typed", "keep": 62, "add": "r", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.12741, -1.84245]}, "delay": 0.0}
- {"kind": "typed", "keep": 63, "add": "s", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.28785, -1.9836]}, "delay": 0.0}
- {"kind": "typed", "keep": 64, "add": ".", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.24348, -1.95117]}, "delay": 0.0}
- {"kind": "waited", "delay": 0.8}
- {"kind": "typed", "keep": 0, "delay": 0.05}
- {"kind": "added", "example": {"id": "s1", "fields": {"text": "The author has a clever idea and buries it under dull characters."}}, "delay": 0.0}
- {"kind": "selected", "example": "s1", "delay": 0.4}
- {"kind": "scored", "example": "s1", "prediction": {"logits": [2.24348, -1.95117]}, "margin": 4.19465, "delay": 0.0}
- {"kind": "caption", "text": "Enter looks for the smallest edit that flips the label and keeps the meaning.", "delay": 0.0}
- {"kind": "started", "example": "s1", "run": "r141", "plan": {"recipe": "probe", "options": {"edits": "swap,phrase", "flips": 1, "effort": 1}, "max_queries": 2000, "max_seconds": 60.0, "max_change": 0.4, "seed": 0}, "delay": 0.0}
- {"kind": "ranked", "example": "s1", "run": "r141", "queries": 2, "seconds": 0.106, "importance": [[0, 2.39], [4, 6.386], [11, 5.997], [15, 3.554], [17, 12.591], [24, 11.246], [29, 6.341], [33, 21.297], [40, 8.69], [43, 7.937], [49, 17.92], [54, 9.337]], "delay": 0.6}
- {"kind": "tried", "example": "s1", "run": "r141", "queries": 33, "seconds": 1.48, "start": 17, "candidates": [{"word": "sharp-witted", "fit": 0.9, "change": -1.908}, {"word": "whip-smart", "fit": 0.9, "change": -1.283}, {"word": "savvy", "fit": 0.9, "change": -1.245}, {"word": "witty", "fit": 0.95, "change": -0.928}, {"word": "smart", "fit": 0.9, "change": -0.552}, {"word": "droll", "fit": 0.54, "rejected": "not sure enough"}, {"word": "cerebral", "fit": 0.23, "rejected": "wrong sense"}, {"word": "nifty", "fit": 0.7, "rejected": "not sure enough"}], "left_out": 14, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r141", "queries": 33, "seconds": 1.481, "start": 24, "candidates": [{"word": "thought", "fit": 0.9, "change": -2.608}, {"word": "concept", "fit": 0.9, "change": -0.973}, {"word": "notion", "fit": 0.9, "change": -0.088}], "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r141", "queries": 33, "seconds": 1.481, "start": 49, "candidates": [{"word": "boring", "fit": 0.95, "change": -4.347}, {"word": "unexciting", "fit": 0.9, "change": -10.331}, {"word": "ho-hum", "fit": 0.9, "change": -9.473}, {"word": "sleep-inducing", "fit": 0.9, "change": -7.763}, {"word": "dreary", "fit": 0.9, "change": -6.414}, {"word": "unstimulating", "fit": 0.53, "rejected": "not sure enough"}, {"word": "dumb", "fit": 0.38, "rejected": "wrong sense"}, {"word": "dingy", "fit": 0.62, "rejected": "not sure enough"}], "left_out": 17, "delay": 0.7}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 49, "end": 53, "old": "dull", "new": "boring"}], "prediction": {"logits": [0.01384, 0.16645]}, "margin": -0.15261, "run": "r141", "delay": 0.9}
- {"kind": "judged", "finding": "7ea7ffddcb", "validity": {"verdict": "valid", "score": 0.953, "reasons": []}, "delay": 0.3}
- {"kind": "finished", "example": "s1", "run": "r141", "queries": 33, "seconds": 1.482, "outcome": "flipped", "reason": "It changed 1 word.", "delay": 0.0}
- {"kind": "neighbours", "word": "dull", "space": "semantic", "neighbours": [{"word": "sharpened", "similarity": 0.597, "antonym": true, "prediction": {"logits": [-2.4045, 2.48354]}, "change": -4.735}, {"word": "sharp", "similarity": 0.593, "antonym": true, "prediction": {"logits": [-3.16661, 3.32837]}, "change": -6.342}, {"word": "boring", "similarity": 0.591, "prediction": {"logits": [0.01384, 0.16645]}, "change": 0.0}, {"word": "bland", "similarity": 0.589, "prediction": {"logits": [2.05058, -1.77604]}, "change": 3.979}, {"word": "derelict", "similarity": 0.574, "prediction": {"logits": [1.81565, -1.55673]}, "change": 3.525}, {"word": "haze", "similarity": 0.525, "prediction": {"logits": [-2.52754, 2.64853]}, "change": -5.023}, {"word": "shining", "similarity": 0.519, "antonym": true, "prediction": {"logits": [-3.42821, 3.65814]}, "change": -6.934}, {"word": "mundane", "similarity": 0.519, "prediction": {"logits": [-2.2661, 2.32873]}, "change": -4.442}, {"word": "hazy", "similarity": 0.518, "prediction": {"logits": [-2.63971, 2.7556]}, "change": -5.243}, {"word": "irritation", "similarity": 0.51, "prediction": {"logits": [-2.04674, 2.13114]}, "change": -4.025}, {"word": "unpleasant", "similarity": 0.501, "prediction": {"logits": [1.04854, -0.87863]}, "change": 2.08}, {"word": "idle", "similarity": 0.495, "prediction": {"logits": [-1.40952, 1.50268]}, "change": -2.76}], "example": "s1", "start": 49, "edits": [{"field": "text", "start": 49, "end": 53, "old": "dull", "new": "boring"}], "delay": 0.0}
- {"kind": "waited", "delay": 3.0}
- {"kind": "caption", "text": "Pick any word to see its neighbours, and what each would do.", "delay": 0.0}
- {"kind": "rewound", "example": "s1", "step": 0, "delay": 0.6}
- {"kind": "neighbours", "word": "dull", "space": "semantic", "neighbours": [{"word": "sharpened", "similarity": 0.597, "antonym": true, "prediction": {"logits": [-2.4045, 2.48354]}, "change": -9.083}, {"word": "sharp", "similarity": 0.593, "antonym": true, "prediction": {"logits": [-3.16661, 3.32837]}, "change": -10.69}, {"word": "boring", "similarity": 0.591, "prediction": {"logits": [0.01384, 0.16645]}, "change": -4.347}, {"word": "bland", "similarity": 0.589, "prediction": {"logits": [2.05058, -1.77604]}, "change": -0.368}, {"word": "derelict", "similarity": 0.574, "prediction": {"logits": [1.81565, -1.55673]}, "change": -0.822}, {"word": "haze", "similarity": 0.525, "prediction": {"logits": [-2.52754, 2.64853]}, "change": -9.371}, {"word": "shining", "similarity": 0.519, "antonym": true, "prediction": {"logits": [-3.42821, 3.65814]}, "change": -11.281}, {"word": "mundane", "similarity": 0.519, "prediction": {"logits": [-2.2661, 2.32873]}, "change": -8.789}, {"word": "hazy", "similarity": 0.518, "prediction": {"logits": [-2.63971, 2.7556]}, "change": -9.59}, {"word": "irritation", "similarity": 0.51, "prediction": {"logits": [-2.04674, 2.13114]}, "change": -8.373}, {"word": "unpleasant", "similarity": 0.501, "prediction": {"logits": [1.04854, -0.87863]}, "change": -2.267}, {"word": "idle", "similarity": 0.495, "prediction": {"logits": [-1.40952, 1.50268]}, "change": -7.107}], "example": "s1", "start": 49, "delay": 0.0}
- {"kind": "selected", "example": "s1", "word": 49, "delay": 0.4}
- {"kind": "neighbours", "word": "dull", "space": "victim", "neighbours": [{"word": "brilliance", "similarity": 0.677, "antonym": true, "prediction": {"logits": [-3.64122, 3.89228]}, "change": -11.728}, {"word": "muted", "similarity": 0.674, "prediction": {"logits": [-0.48445, 0.63286]}, "change": -5.312}, {"word": "somber", "similarity": 0.67, "prediction": {"logits": [-2.88678, 3.02723]}, "change": -10.109}, {"word": "irritating", "similarity": 0.667, "prediction": {"logits": [0.91109, -0.70599]}, "change": -2.578}, {"word": "bland", "similarity": 0.666, "prediction": {"logits": [2.05058, -1.77604]}, "change": -0.368}, {"word": "shiny", "similarity": 0.664, "antonym": true, "prediction": {"logits": [-2.40288, 2.51798]}, "change": -9.116}, {"word": "numb", "similarity": 0.663, "prediction": {"logits": [2.19784, -1.92683]}, "change": -0.07}, {"word": "shrill", "similarity": 0.66, "prediction": {"logits": [-1.76407, 1.8833]}, "change": -7.842}, {"word": "meaningless", "similarity": 0.66, "prediction": {"logits": [2.16489, -1.88057]}, "change": -0.149}, {"word": "silvery", "similarity": 0.659, "antonym": true, "prediction": {"logits": [-2.8099, 2.97868]}, "change": -9.983}, {"word": "outdated", "similarity": 0.658, "prediction": {"logits": [1.4959, -1.28184]}, "change": -1.417}, {"word": "repetitive", "similarity": 0.657, "prediction": {"logits": [1.32659, -1.13349]}, "change": -1.735}], "example": "s1", "start": 49, "delay": 0.0}
- {"kind": "waited", "delay": 2.5}
- {"kind": "caption", "text": "Every flip is judged, so one that changes the meaning does not count.", "delay": 0.0}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 49, "end": 53, "old": "dull", "new": "lively"}], "prediction": {"logits": [-3.38467, 3.59453]}, "margin": -6.9792, "delay": 0.9}
- {"kind": "neighbours", "word": "dull", "space": "victim", "neighbours": [{"word": "brilliance", "similarity": 0.677, "antonym": true, "prediction": {"logits": [-3.64122, 3.89228]}, "change": -0.554}, {"word": "muted", "similarity": 0.674, "prediction": {"logits": [-0.48445, 0.63286]}, "change": 5.862}, {"word": "somber", "similarity": 0.67, "prediction": {"logits": [-2.88678, 3.02723]}, "change": 1.065}, {"word": "irritating", "similarity": 0.667, "prediction": {"logits": [0.91109, -0.70599]}, "change": 8.596}, {"word": "bland", "similarity": 0.666, "prediction": {"logits": [2.05058, -1.77604]}, "change": 10.806}, {"word": "shiny", "similarity": 0.664, "antonym": true, "prediction": {"logits": [-2.40288, 2.51798]}, "change": 2.058}, {"word": "numb", "similarity": 0.663, "prediction": {"logits": [2.19784, -1.92683]}, "change": 11.104}, {"word": "shrill", "similarity": 0.66, "prediction": {"logits": [-1.76407, 1.8833]}, "change": 3.332}, {"word": "meaningless", "similarity": 0.66, "prediction": {"logits": [2.16489, -1.88057]}, "change": 11.025}, {"word": "silvery", "similarity": 0.659, "antonym": true, "prediction": {"logits": [-2.8099, 2.97868]}, "change": 1.191}, {"word": "outdated", "similarity": 0.658, "prediction": {"logits": [1.4959, -1.28184]}, "change": 9.757}, {"word": "repetitive", "similarity": 0.657, "prediction": {"logits": [1.32659, -1.13349]}, "change": 9.439}], "example": "s1", "start": 49, "edits": [{"field": "text", "start": 49, "end": 53, "old": "dull", "new": "lively"}], "delay": 0.0}
- {"kind": "judged", "finding": "14b48cbc0e", "validity": {"verdict": "invalid", "score": 0.0, "reasons": ["antonym: “lively” is the opposite of “dull”"]}, "delay": 0.3}
- {"kind": "waited", "delay": 3.0}
