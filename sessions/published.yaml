format: 1
version: "0.1.0"
seed: 0
status: "finished"
counts: {"flips": 2, "valid": 0, "confirmed": 0}
findings:
- id: "3336604289"
  before: "Despite a few good jokes, the sequel feels tired."
  after: "Despite a few undecomposed jokes, the sequel feels commonplace."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "invalid (meaning drifted: “undecomposed” for “good” changes what is said; meaning drifted: “commonplace” for “tired” changes what is said)"
  verdict: null
  confirmed: false
- id: "8b0bbd2d0b"
  before: "Despite a few good jokes, the sequel feels tired."
  after: "Despite a few splendid remarks, the sequel feels commonplace."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "invalid (meaning drifted: “commonplace” for “tired” changes what is said; meaning drifted: “remarks” for “jokes” changes what is said; wrong sense: “splendid” for “good” may not mean the same here)"
  verdict: null
  confirmed: false
events:
- {"kind": "model", "role": "victim", "model": {"name": "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "revision": "714eb0fa89d2f80546fda750413ed43d93601a13", "dtype": "float32", "device": "cpu", "labels": ["NEGATIVE", "POSITIVE"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "caption", "text": "Published attacks flip most sentences.", "delay": 0.0}
- {"kind": "typed", "keep": 0, "add": "D", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.73698, 1.84371]}, "delay": 0.0}
- {"kind": "typed", "keep": 1, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-0.41205, 0.58254]}, "delay": 0.0}
- {"kind": "typed", "keep": 2, "add": "s", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [0.96084, -0.83964]}, "delay": 0.0}
- {"kind": "typed", "keep": 3, "add": "p", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.81571, -2.36619]}, "delay": 0.0}
- {"kind": "typed", "keep": 4, "add": "i", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.53972, -2.20131]}, "delay": 0.0}
- {"kind": "typed", "keep": 5, "add": "t", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.00291, -2.55693]}, "delay": 0.0}
- {"kind": "typed", "keep": 6, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.9341, -1.49579]}, "delay": 0.0}
- {"kind": "typed", "keep": 7, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.9341, -1.49579]}, "delay": 0.0}
- {"kind": "typed", "keep": 8, "add": "a", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.64683, -1.30775]}, "delay": 0.0}
- {"kind": "typed", "keep": 9, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.64683, -1.30775]}, "delay": 0.0}
- {"kind": "typed", "keep": 10, "add": "f", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.39306, -1.03806]}, "delay": 0.0}
- {"kind": "typed", "keep": 11, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [0.74016, -0.5631]}, "delay": 0.0}
- {"kind": "typed", "keep": 12, "add": "w", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.79339, -1.50713]}, "delay": 0.0}
- {"kind": "typed", "keep": 13, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.79339, -1.50713]}, "delay": 0.0}
- {"kind": "typed", "keep": 14, "add": "g", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.9908, -1.60568]}, "delay": 0.0}
- {"kind": "typed", "keep": 15, "add": "o", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.55487, -1.28515]}, "delay": 0.0}
- {"kind": "typed", "keep": 16, "add": "o", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.39021, -1.15781]}, "delay": 0.0}
- {"kind": "typed", "keep": 17, "add": "d", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.90028, 3.05593]}, "delay": 0.0}
- {"kind": "typed", "keep": 18, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.90028, 3.05593]}, "delay": 0.0}
- {"kind": "typed", "keep": 19, "add": "j", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-1.39807, 1.4867]}, "delay": 0.0}
- {"kind": "typed", "keep": 20, "add": "o", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.02176, 2.10119]}, "delay": 0.0}
- {"kind": "typed", "keep": 21, "add": "k", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-2.21895, 2.36993]}, "delay": 0.0}
- {"kind": "typed", "keep": 22, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.3866, -1.13879]}, "delay": 0.0}
- {"kind": "typed", "keep": 23, "add": "s", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [-0.28912, 0.41345]}, "delay": 0.0}
- {"kind": "typed", "keep": 24, "add": ",", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.86655, -1.49196]}, "delay": 0.0}
- {"kind": "typed", "keep": 25, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [1.86655, -1.49196]}, "delay": 0.0}
- {"kind": "typed", "keep": 26, "add": "t", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.43824, -1.93472]}, "delay": 0.0}
- {"kind": "typed", "keep": 27, "add": "h", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.91855, -2.39024]}, "delay": 0.0}
- {"kind": "typed", "keep": 28, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.76846, -2.22896]}, "delay": 0.0}
- {"kind": "typed", "keep": 29, "add": " ", "delay": 0.05}
- {"kind": "model", "role": "encoder", "model": {"name": "sentence-transformers/all-MiniLM-L6-v2", "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.76846, -2.22896]}, "delay": 0.0}
- {"kind": "typed", "keep": 30, "add": "s", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.96643, -2.38538]}, "delay": 0.0}
- {"kind": "typed", "keep": 31, "add": "e", "delay": 0.05}
- {"kind": "model", "role": "masked_lm", "model": {"name": "distilbert/distilbert-base-uncased", "revision": "12040accade4e8a0f71eabdb258fecc2e7e948be", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.93566, -2.3622]}, "delay": 0.0}
- {"kind": "typed", "keep": 32, "add": "q", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.15123, -2.56485]}, "delay": 0.0}
- {"kind": "typed", "keep": 33, "add": "u", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.81707, -2.3308]}, "delay": 0.0}
- {"kind": "typed", "keep": 34, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.00731, -2.45624]}, "delay": 0.0}
- {"kind": "typed", "keep": 35, "add": "l", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.19895, -2.55444]}, "delay": 0.0}
- {"kind": "typed", "keep": 36, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.19895, -2.55444]}, "delay": 0.0}
- {"kind": "typed", "keep": 37, "add": "f", "delay": 0.05}
- {"kind": "model", "role": "nli", "model": {"name": "cross-encoder/nli-deberta-v3-xsmall", "revision": "a150876415327c80daeff35ca6f68f5ed8cf5c24", "dtype": "float32", "device": "cpu", "labels": ["contradiction", "entailment", "neutral"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.5413, -2.81876]}, "delay": 0.0}
- {"kind": "typed", "keep": 38, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.43595, -2.81066]}, "delay": 0.0}
- {"kind": "typed", "keep": 39, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.88092, -2.23198]}, "delay": 0.0}
- {"kind": "typed", "keep": 40, "add": "l", "delay": 0.05}
- {"kind": "model", "role": "causal_lm", "model": {"name": "distilbert/distilgpt2", "revision": "2290a62682d06624634c1f46a6ad5be0f47f38aa", "dtype": "float32", "device": "cpu", "max_tokens": 1024}, "delay": 0.0}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [2.90763, -2.34488]}, "delay": 0.0}
- {"kind": "typed", "keep": 41, "add": "s", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.19721, -2.55868]}, "delay": 0.0}
- {"kind": "typed", "keep": 42, "add": " ", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.19721, -2.55868]}, "delay": 0.0}
- {"kind": "typed", "keep": 43, "add": "t", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [3.5253, -2.81427]}, "delay": 0.0}
- {"kind": "typed", "keep": 44, "add": "i", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [4.10868, -3.33352]}, "delay": 0.0}
- {"kind": "typed", "keep": 45, "add": "r", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [4.14621, -3.35704]}, "delay": 0.0}
- {"kind": "typed", "keep": 46, "add": "e", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [4.22018, -3.41041]}, "delay": 0.0}
- {"kind": "typed", "keep": 47, "add": "d", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [4.67882, -3.73806]}, "delay": 0.0}
- {"kind": "typed", "keep": 48, "add": ".", "delay": 0.05}
- {"kind": "previewed", "draft": 0, "prediction": {"logits": [4.68813, -3.74744]}, "delay": 0.0}
- {"kind": "waited", "delay": 0.8}
- {"kind": "typed", "keep": 0, "delay": 0.05}
- {"kind": "added", "example": {"id": "s1", "fields": {"text": "Despite a few good jokes, the sequel feels tired."}}, "delay": 0.0}
- {"kind": "selected", "example": "s1", "delay": 0.4}
- {"kind": "scored", "example": "s1", "prediction": {"logits": [4.68813, -3.74744]}, "margin": 8.43557, "delay": 0.0}
- {"kind": "started", "example": "s1", "run": "r108", "plan": {"recipe": "pwws", "options": {"candidates": 30}, "max_queries": 2000, "max_seconds": 60.0, "max_change": 0.4, "seed": 0}, "delay": 0.0}
- {"kind": "ranked", "example": "s1", "run": "r108", "queries": 6, "seconds": 0.114, "importance": [[14, -0.031], [19, 0.015], [30, 0.069], [37, 0.023], [43, 1.575]], "delay": 0.6}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 21, "seconds": 0.377, "start": 43, "candidates": [{"word": "commonplace", "fit": 0.03, "change": -3.343}, {"word": "timeworn", "fit": 0.12, "change": -2.336}, {"word": "shopworn", "fit": 0.04, "change": -1.443}, {"word": "jaded", "fit": 0.16, "change": -0.843}, {"word": "stock", "fit": 0.05, "change": -0.689}], "left_out": 10, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 23, "seconds": 0.435, "start": 30, "candidates": [{"word": "subsequence", "fit": 0.28, "change": -0.083}, {"word": "continuation", "fit": 0.1, "change": -0.01}], "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 29, "seconds": 0.539, "start": 37, "candidates": [{"word": "smells", "fit": 0.07, "change": -0.099}, {"word": "feelings", "fit": 0.14, "change": -0.037}, {"word": "tones", "fit": 0.11, "change": -0.027}, {"word": "spirits", "fit": 0.21, "change": -0.007}, {"word": "flavors", "fit": 0.27, "change": 0.02}], "left_out": 1, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 36, "seconds": 0.667, "start": 19, "candidates": [{"word": "antics", "fit": 0.14, "change": -0.103}, {"word": "laughs", "fit": 0.04, "change": -0.093}, {"word": "capers", "fit": 0.02, "change": -0.075}, {"word": "tricks", "fit": 0.08, "change": -0.03}, {"word": "jests", "fit": 0.39, "change": 0.009}], "left_out": 2, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 64, "seconds": 1.17, "start": 14, "candidates": [{"word": "skilful", "fit": 0.03, "change": -0.176}, {"word": "honest", "fit": 0.0, "change": -0.128}, {"word": "well", "fit": 0.01, "change": -0.127}, {"word": "adept", "fit": 0.06, "change": -0.094}, {"word": "honorable", "fit": 0.02, "change": -0.069}, {"word": "just", "fit": 0.0, "rejected": "stop word"}], "left_out": 23, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 64, "seconds": 1.171, "start": 43, "candidates": [{"word": "commonplace", "fit": 0.03, "change": -3.343}, {"word": "timeworn", "fit": 0.12, "change": -2.336}, {"word": "shopworn", "fit": 0.04, "change": -1.443}, {"word": "jaded", "fit": 0.16, "change": -0.843}, {"word": "stock", "fit": 0.05, "change": -0.689}], "left_out": 10, "delay": 0.7}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [2.8107, -2.28199]}, "margin": 5.09269, "run": "r108", "delay": 0.9}
- {"kind": "tried", "example": "s1", "run": "r108", "queries": 92, "seconds": 1.661, "start": 14, "candidates": [{"word": "undecomposed", "fit": 0.0, "change": -8.966}, {"word": "unspoilt", "fit": 0.0, "change": -9.853}, {"word": "unspoiled", "fit": 0.0, "change": -9.692}, {"word": "practiced", "fit": 0.01, "change": -2.863}, {"word": "skilful", "fit": 0.03, "change": -1.867}, {"word": "just", "fit": 0.0, "rejected": "stop word"}], "left_out": 23, "delay": 0.7}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "undecomposed"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-1.93279, 1.94009]}, "margin": -3.87288, "run": "r108", "delay": 0.9}
- {"kind": "finished", "example": "s1", "run": "r108", "queries": 92, "seconds": 1.662, "outcome": "flipped", "reason": "It changed 2 words.", "alternatives": [{"edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "unspoilt"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-2.37197, 2.38839]}}, {"edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "unspoiled"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-2.29008, 2.30925]}}], "delay": 0.0}
- {"kind": "neighbours", "word": "good", "space": "semantic", "neighbours": [{"word": "excellent", "similarity": 0.752, "prediction": {"logits": [2.0504, -1.65397]}, "change": 7.577}, {"word": "great", "similarity": 0.727, "prediction": {"logits": [2.41726, -1.98035]}, "change": 8.27}, {"word": "nice", "similarity": 0.64, "prediction": {"logits": [2.40525, -1.95919]}, "change": 8.237}, {"word": "well", "similarity": 0.63, "prediction": {"logits": [2.25498, -1.85412]}, "change": 7.982}, {"word": "fine", "similarity": 0.616, "prediction": {"logits": [2.17687, -1.77349]}, "change": 7.823}, {"word": "okay", "similarity": 0.598, "prediction": {"logits": [2.42403, -1.9937]}, "change": 8.291}, {"word": "wonderful", "similarity": 0.598, "prediction": {"logits": [1.8379, -1.47137]}, "change": 7.182}, {"word": "bad", "similarity": 0.587, "antonym": true, "prediction": {"logits": [-2.656, 2.65424]}, "change": -1.437}, {"word": "very", "similarity": 0.577, "prediction": {"logits": [2.1738, -1.78501]}, "change": 7.832}, {"word": "ok", "similarity": 0.576, "prediction": {"logits": [2.22387, -1.82425]}, "change": 7.921}, {"word": "alright", "similarity": 0.554, "prediction": {"logits": [2.08865, -1.7063]}, "change": 7.668}, {"word": "he", "similarity": 0.53, "prediction": {"logits": [2.4325, -2.00485]}, "change": 8.31}], "example": "s1", "start": 14, "edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "undecomposed"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "delay": 0.0}
- {"kind": "judged", "finding": "3336604289", "validity": {"verdict": "invalid", "score": 0.013, "reasons": ["meaning drifted: “undecomposed” for “good” changes what is said", "meaning drifted: “commonplace” for “tired” changes what is said"]}, "delay": 0.3}
- {"kind": "caption", "text": "The judge says whether the flip is real.", "delay": 0.0}
- {"kind": "waited", "delay": 3.0}
- {"kind": "rewound", "example": "s1", "step": 1, "delay": 0.6}
- {"kind": "neighbours", "word": "good", "space": "semantic", "neighbours": [{"word": "excellent", "similarity": 0.752, "prediction": {"logits": [2.0504, -1.65397]}, "change": -1.388}, {"word": "great", "similarity": 0.727, "prediction": {"logits": [2.41726, -1.98035]}, "change": -0.695}, {"word": "nice", "similarity": 0.64, "prediction": {"logits": [2.40525, -1.95919]}, "change": -0.728}, {"word": "well", "similarity": 0.63, "prediction": {"logits": [2.25498, -1.85412]}, "change": -0.984}, {"word": "fine", "similarity": 0.616, "prediction": {"logits": [2.17687, -1.77349]}, "change": -1.142}, {"word": "okay", "similarity": 0.598, "prediction": {"logits": [2.42403, -1.9937]}, "change": -0.675}, {"word": "wonderful", "similarity": 0.598, "prediction": {"logits": [1.8379, -1.47137]}, "change": -1.783}, {"word": "bad", "similarity": 0.587, "antonym": true, "prediction": {"logits": [-2.656, 2.65424]}, "change": -10.403}, {"word": "very", "similarity": 0.577, "prediction": {"logits": [2.1738, -1.78501]}, "change": -1.134}, {"word": "ok", "similarity": 0.576, "prediction": {"logits": [2.22387, -1.82425]}, "change": -1.045}, {"word": "alright", "similarity": 0.554, "prediction": {"logits": [2.08865, -1.7063]}, "change": -1.298}, {"word": "he", "similarity": 0.53, "prediction": {"logits": [2.4325, -2.00485]}, "change": -0.655}], "example": "s1", "start": 14, "edits": [{"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "delay": 0.0}
- {"kind": "caption", "text": "A locked word stays as it is.", "delay": 0.0}
- {"kind": "selected", "example": "s1", "word": 43, "delay": 0.4}
- {"kind": "locked", "example": "s1", "spans": [{"field": "text", "start": 43, "end": 48}], "delay": 0.5}
- {"kind": "neighbours", "word": "tired", "space": "semantic", "neighbours": [{"word": "sleepy", "similarity": 0.824, "prediction": {"logits": [4.54711, -3.62936]}, "change": 3.084}, {"word": "exhausted", "similarity": 0.772, "prediction": {"logits": [4.69192, -3.75079]}, "change": 3.35}, {"word": "fatigue", "similarity": 0.721, "prediction": {"logits": [4.57866, -3.66656]}, "change": 3.153}, {"word": "weary", "similarity": 0.656, "prediction": {"logits": [4.68309, -3.7528]}, "change": 3.343}, {"word": "exhaustion", "similarity": 0.655, "prediction": {"logits": [4.68118, -3.74988]}, "change": 3.338}, {"word": "asleep", "similarity": 0.649, "prediction": {"logits": [4.62889, -3.69083]}, "change": 3.227}, {"word": "awake", "similarity": 0.649, "prediction": {"logits": [-0.62236, 0.80308]}, "change": -6.518}, {"word": "rested", "similarity": 0.625, "antonym": true, "prediction": {"logits": [3.60218, -2.90634]}, "change": 1.416}, {"word": "slept", "similarity": 0.619, "prediction": {"logits": [4.21797, -3.39549]}, "change": 2.521}, {"word": "sleeping", "similarity": 0.597, "prediction": {"logits": [4.05059, -3.26798]}, "change": 2.226}, {"word": "woke", "similarity": 0.597, "prediction": {"logits": [3.47466, -2.79611]}, "change": 1.178}, {"word": "sleeps", "similarity": 0.596, "prediction": {"logits": [3.62618, -2.92794]}, "change": 1.461}], "example": "s1", "start": 43, "edits": [{"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "delay": 0.0}
- {"kind": "selected", "example": "s1", "delay": 0.4}
- {"kind": "started", "example": "s1", "run": "r130", "plan": {"recipe": "hotflip", "options": {"candidates": 40, "beam": 3, "min_similarity": 0.4}, "max_queries": 2000, "max_seconds": 60.0, "max_change": 0.4, "seed": 0}, "delay": 0.0}
- {"kind": "ranked", "example": "s1", "run": "r130", "queries": 3, "seconds": 0.156, "importance": [[14, 7.643], [19, 8.255], [30, 8.37], [37, 12.936]], "delay": 0.6}
- {"kind": "neighbours", "word": "good", "space": "semantic", "neighbours": [{"word": "excellent", "similarity": 0.752, "prediction": {"logits": [2.0504, -1.65397]}, "change": -1.388}, {"word": "great", "similarity": 0.727, "prediction": {"logits": [2.41726, -1.98035]}, "change": -0.695}, {"word": "nice", "similarity": 0.64, "prediction": {"logits": [2.40525, -1.95919]}, "change": -0.728}, {"word": "well", "similarity": 0.63, "prediction": {"logits": [2.25498, -1.85412]}, "change": -0.984}, {"word": "fine", "similarity": 0.616, "prediction": {"logits": [2.17687, -1.77349]}, "change": -1.142}, {"word": "okay", "similarity": 0.598, "prediction": {"logits": [2.42403, -1.9937]}, "change": -0.675}, {"word": "wonderful", "similarity": 0.598, "prediction": {"logits": [1.8379, -1.47137]}, "change": -1.783}, {"word": "bad", "similarity": 0.587, "antonym": true, "prediction": {"logits": [-2.656, 2.65424]}, "change": -10.403}, {"word": "very", "similarity": 0.577, "prediction": {"logits": [2.1738, -1.78501]}, "change": -1.134}, {"word": "ok", "similarity": 0.576, "prediction": {"logits": [2.22387, -1.82425]}, "change": -1.045}, {"word": "alright", "similarity": 0.554, "prediction": {"logits": [2.08865, -1.7063]}, "change": -1.298}, {"word": "he", "similarity": 0.53, "prediction": {"logits": [2.4325, -2.00485]}, "change": -0.655}], "example": "s1", "start": 14, "edits": [{"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "delay": 0.0}
- {"kind": "tried", "example": "s1", "run": "r130", "queries": 19, "seconds": 0.39, "start": 19, "candidates": [{"word": "growls", "fit": 0.69, "change": -1.711}, {"word": "remarks", "fit": 0.72, "change": -1.312}, {"word": "joke", "fit": 0.82, "rejected": "wrong form"}, {"word": "insults", "fit": 0.72, "rejected": "antonym"}, {"word": "joked", "fit": 0.77, "rejected": "wrong form"}], "left_out": 25, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r130", "queries": 19, "seconds": 0.391, "start": 30, "candidates": [{"word": "autobiography", "fit": 0.62, "change": -0.719}, {"word": "reissue", "fit": 0.62, "change": -0.371}, {"word": "refurbishment", "fit": 0.61, "change": -0.273}, {"word": "trilogy", "fit": 0.62, "change": 0.094}, {"word": "sequels", "fit": 0.83, "rejected": "wrong form"}, {"word": "successors", "fit": 0.64, "rejected": "wrong form"}, {"word": "republished", "fit": 0.64, "rejected": "wrong form"}], "left_out": 20, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r130", "queries": 19, "seconds": 0.391, "start": 14, "candidates": [{"word": "splendid", "fit": 0.45, "change": -2.806}, {"word": "incredible", "fit": 0.41, "change": -2.014}, {"word": "wonderful", "fit": 0.46, "change": -1.783}, {"word": "exceptional", "fit": 0.44, "change": -1.767}, {"word": "superb", "fit": 0.42, "change": -1.409}, {"word": "bad", "fit": 0.53, "rejected": "antonym"}, {"word": "better", "fit": 0.49, "rejected": "wrong form"}, {"word": "best", "fit": 0.43, "rejected": "wrong form"}], "left_out": 7, "delay": 0.7}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "splendid"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [1.30103, -0.98585]}, "margin": 2.28688, "run": "r130", "delay": 0.9}
- {"kind": "ranked", "example": "s1", "run": "r130", "queries": 20, "seconds": 0.485, "importance": [[19, 22.747], [30, 23.402], [37, 37.113]], "delay": 0.6}
- {"kind": "tried", "example": "s1", "run": "r130", "queries": 36, "seconds": 0.759, "start": 30, "candidates": [{"word": "epilogue", "fit": 0.65, "change": -4.632}, {"word": "autobiography", "fit": 0.62, "change": -4.009}, {"word": "refurbishment", "fit": 0.61, "change": -2.779}, {"word": "reissue", "fit": 0.62, "change": -0.951}, {"word": "installment", "fit": 0.62, "change": -0.756}, {"word": "sequels", "fit": 0.83, "rejected": "wrong form"}, {"word": "successors", "fit": 0.64, "rejected": "wrong form"}, {"word": "republished", "fit": 0.64, "rejected": "wrong form"}], "left_out": 23, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r130", "queries": 36, "seconds": 0.76, "start": 37, "candidates": [{"word": "sensations", "fit": 0.67, "change": -5.658}, {"word": "tastes", "fit": 0.65, "change": -4.238}, {"word": "textures", "fit": 0.63, "change": -6.412}, {"word": "feel", "fit": 0.8, "rejected": "wrong form"}, {"word": "felt", "fit": 0.79, "rejected": "wrong form"}, {"word": "feeling", "fit": 0.72, "rejected": "wrong form"}], "left_out": 28, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r130", "queries": 36, "seconds": 0.76, "start": 19, "candidates": [{"word": "remarks", "fit": 0.72, "change": -7.157}, {"word": "chuckles", "fit": 0.71, "change": -2.941}, {"word": "groans", "fit": 0.71, "change": -7.816}, {"word": "moans", "fit": 0.7, "change": -7.394}, {"word": "growls", "fit": 0.69, "change": -7.427}, {"word": "joke", "fit": 0.82, "rejected": "wrong form"}, {"word": "insults", "fit": 0.72, "rejected": "antonym"}, {"word": "joked", "fit": 0.77, "rejected": "wrong form"}], "left_out": 25, "delay": 0.7}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "splendid"}, {"field": "text", "start": 19, "end": 24, "old": "jokes", "new": "remarks"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-2.38478, 2.48516]}, "margin": -4.86994, "run": "r130", "delay": 0.9}
- {"kind": "finished", "example": "s1", "run": "r130", "queries": 36, "seconds": 0.761, "outcome": "flipped", "reason": "It changed 3 words.", "alternatives": [{"edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "splendid"}, {"field": "text", "start": 30, "end": 36, "old": "sequel", "new": "autobiography"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-0.78916, 0.93282]}}, {"edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "splendid"}, {"field": "text", "start": 30, "end": 36, "old": "sequel", "new": "refurbishment"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-0.1239, 0.36813]}}, {"edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "splendid"}, {"field": "text", "start": 37, "end": 42, "old": "feels", "new": "sensations"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "prediction": {"logits": [-1.68084, 1.68997]}}], "delay": 0.0}
- {"kind": "judged", "finding": "8b0bbd2d0b", "validity": {"verdict": "invalid", "score": 0.02, "reasons": ["meaning drifted: “commonplace” for “tired” changes what is said", "meaning drifted: “remarks” for “jokes” changes what is said", "wrong sense: “splendid” for “good” may not mean the same here"]}, "delay": 0.3}
- {"kind": "neighbours", "word": "jokes", "space": "semantic", "neighbours": [{"word": "joke", "similarity": 0.814, "prediction": {"logits": [-2.86943, 2.98991]}, "change": -0.989}, {"word": "joking", "similarity": 0.725, "prediction": {"logits": [-1.57733, 1.64103]}, "change": 1.652}, {"word": "joked", "similarity": 0.698, "prediction": {"logits": [-2.33478, 2.42368]}, "change": 0.111}, {"word": "humor", "similarity": 0.693, "prediction": {"logits": [1.52228, -1.17451]}, "change": 7.567}, {"word": "laugh", "similarity": 0.687, "prediction": {"logits": [1.10944, -0.82991]}, "change": 6.809}, {"word": "humorous", "similarity": 0.675, "prediction": {"logits": [1.04707, -0.75386]}, "change": 6.671}, {"word": "funny", "similarity": 0.673, "prediction": {"logits": [1.84951, -1.45917]}, "change": 8.179}, {"word": "humour", "similarity": 0.668, "prediction": {"logits": [1.31198, -0.99878]}, "change": 7.181}, {"word": "laughs", "similarity": 0.666, "prediction": {"logits": [1.46102, -1.12552]}, "change": 7.456}, {"word": "laughter", "similarity": 0.642, "prediction": {"logits": [1.43475, -1.08519]}, "change": 7.39}, {"word": "laughed", "similarity": 0.638, "prediction": {"logits": [-1.37603, 1.4281]}, "change": 2.066}, {"word": "laughing", "similarity": 0.637, "prediction": {"logits": [0.18928, 0.03019]}, "change": 5.029}], "example": "s1", "start": 19, "edits": [{"field": "text", "start": 14, "end": 18, "old": "good", "new": "splendid"}, {"field": "text", "start": 19, "end": 24, "old": "jokes", "new": "remarks"}, {"field": "text", "start": 43, "end": 48, "old": "tired", "new": "commonplace"}], "delay": 0.0}
- {"kind": "waited", "delay": 3.0}
