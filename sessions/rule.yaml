format: 1
version: "0.1.0"
seed: 0
status: "finished"
counts: {"flips": 8, "valid": 3, "confirmed": 0}
findings:
- id: "4dbd2501ae"
  before: "The hotel has lots of charm."
  after: "The hotel has no end of charm."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: "valid (scripted)"
  confirmed: false
- id: "5441ddd82d"
  before: "The show is lots of fun."
  after: "The show is no end of fun."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "028283d966"
  before: "The garden has lots of lovely corners."
  after: "The garden has no end of lovely corners."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "doubtful (broken grammar: “no end of” for “lots of” reads oddly here)"
  verdict: null
  confirmed: false
- id: "3b4d8dac32"
  before: "This cookbook has lots of good ideas."
  after: "This cookbook has no end of good ideas."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "doubtful (broken grammar: “no end of” for “lots of” reads oddly here)"
  verdict: null
  confirmed: false
- id: "403c518a34"
  before: "The kids had lots of fun at the park."
  after: "The kids had no end of fun at the park."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "invalid (broken grammar: “no end of” for “lots of” reads oddly here)"
  verdict: null
  confirmed: false
- id: "7d891e0159"
  before: "The manual has lots of mistakes."
  after: "The manual has no end of mistakes."
  label: "NEGATIVE"
  predicted: "POSITIVE"
  judge: "doubtful (broken grammar: “no end of” for “lots of” reads oddly here)"
  verdict: null
  confirmed: false
- id: "51e99f241c"
  before: "The cabin gets lots of sunshine."
  after: "The cabin gets no end of sunshine."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "valid"
  verdict: null
  confirmed: false
- id: "176f9837a1"
  before: "She brings lots of energy to the team."
  after: "She brings no end of energy to the team."
  label: "POSITIVE"
  predicted: "NEGATIVE"
  judge: "invalid (broken grammar: “no end of” for “lots of” reads oddly here)"
  verdict: null
  confirmed: false
events:
- {"kind": "model", "role": "victim", "model": {"name": "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "revision": "714eb0fa89d2f80546fda750413ed43d93601a13", "dtype": "float32", "device": "cpu", "labels": ["NEGATIVE", "POSITIVE"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "caption", "text": "One flip may be a fluke.", "delay": 0.0}
- {"kind": "added", "example": {"id": "s1", "fields": {"text": "The hotel has lots of charm."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s2", "fields": {"text": "The show is lots of fun."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s3", "fields": {"text": "The garden has lots of lovely corners."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s4", "fields": {"text": "This cookbook has lots of good ideas."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s5", "fields": {"text": "The kids had lots of fun at the park."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s6", "fields": {"text": "The manual has lots of mistakes."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s7", "fields": {"text": "The cabin gets lots of sunshine."}}, "delay": 0.0}
- {"kind": "added", "example": {"id": "s8", "fields": {"text": "She brings lots of energy to the team."}}, "delay": 0.0}
- {"kind": "selected", "example": "s1", "delay": 0.4}
- {"kind": "scored", "example": "s1", "prediction": {"logits": [-4.34769, 4.70118]}, "margin": 9.04887, "delay": 0.0}
- {"kind": "started", "example": "s1", "run": "r12", "plan": {"recipe": "probe", "options": {"edits": "swap,phrase", "flips": 1, "effort": 1}, "max_queries": 2000, "max_seconds": 60.0, "max_change": 0.4, "seed": 0}, "delay": 0.0}
- {"kind": "model", "role": "encoder", "model": {"name": "sentence-transformers/all-MiniLM-L6-v2", "revision": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "masked_lm", "model": {"name": "distilbert/distilbert-base-uncased", "revision": "12040accade4e8a0f71eabdb258fecc2e7e948be", "dtype": "float32", "device": "cpu", "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "nli", "model": {"name": "cross-encoder/nli-deberta-v3-xsmall", "revision": "a150876415327c80daeff35ca6f68f5ed8cf5c24", "dtype": "float32", "device": "cpu", "labels": ["contradiction", "entailment", "neutral"], "max_tokens": 512}, "delay": 0.0}
- {"kind": "model", "role": "causal_lm", "model": {"name": "distilbert/distilgpt2", "revision": "2290a62682d06624634c1f46a6ad5be0f47f38aa", "dtype": "float32", "device": "cpu", "max_tokens": 1024}, "delay": 0.0}
- {"kind": "ranked", "example": "s1", "run": "r12", "queries": 2, "seconds": 0.087, "importance": [[0, 0.197], [4, 0.659], [10, 0.444], [14, 1.075], [19, 0.468], [22, 1.444]], "delay": 0.6}
- {"kind": "tried", "example": "s1", "run": "r12", "queries": 18, "seconds": 1.024, "start": 4, "candidates": [{"word": "inn", "fit": 0.9, "change": -0.126}], "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r12", "queries": 18, "seconds": 1.025, "start": 22, "candidates": [{"word": "allure", "fit": 0.9, "change": -2.367}, {"word": "enchantment", "fit": 0.7, "change": -1.08}, {"word": "charisma", "fit": 0.9, "change": -0.867}, {"word": "glamour", "fit": 0.8, "change": -0.74}, {"word": "attraction", "fit": 0.75, "change": -0.559}, {"word": "magnetism", "fit": 0.58, "rejected": "not sure enough"}, {"word": "pull", "fit": 0.21, "rejected": "wrong sense"}, {"word": "glamor", "fit": 0.58, "rejected": "not sure enough"}], "left_out": 5, "delay": 0.7}
- {"kind": "tried", "example": "s1", "run": "r12", "queries": 18, "seconds": 1.025, "start": 14, "candidates": [{"word": "no lack of", "fit": 1.0, "change": -17.245}, {"word": "no end of", "fit": 0.86, "change": -17.244}, {"word": "no shortage of", "fit": 1.0, "change": -1.94}, {"word": "loads of", "fit": 1.0, "change": -1.491}, {"word": "tons of", "fit": 1.0, "change": -0.2}], "left_out": 2, "delay": 0.7}
- {"kind": "stepped", "example": "s1", "edits": [{"field": "text", "start": 14, "end": 21, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.56267, -3.63225]}, "margin": -8.19492, "run": "r12", "delay": 0.9}
- {"kind": "judged", "finding": "4dbd2501ae", "validity": {"verdict": "valid", "score": 0.856, "reasons": []}, "delay": 0.3}
- {"kind": "finished", "example": "s1", "run": "r12", "queries": 18, "seconds": 1.026, "outcome": "flipped", "reason": "It changed 2 words.", "delay": 0.0}
- {"kind": "neighbours", "word": "lots of", "space": "semantic", "neighbours": [{"word": "lots", "similarity": 0.866, "prediction": {"logits": [-4.2301, 4.59574]}, "change": 17.021}, {"word": "many", "similarity": 0.779, "prediction": {"logits": [-4.27014, 4.60199]}, "change": 17.067}, {"word": "several", "similarity": 0.758, "prediction": {"logits": [-4.15541, 4.47711]}, "change": 16.827}, {"word": "plenty", "similarity": 0.748, "prediction": {"logits": [-4.29881, 4.64468]}, "change": 17.138}, {"word": "countless", "similarity": 0.72, "prediction": {"logits": [-4.25343, 4.57287]}, "change": 17.021}, {"word": "numerous", "similarity": 0.719, "prediction": {"logits": [-4.3093, 4.64105]}, "change": 17.145}, {"word": "hundreds", "similarity": 0.678, "prediction": {"logits": [-3.95478, 4.28136]}, "change": 16.431}, {"word": "few", "similarity": 0.664, "prediction": {"logits": [3.9614, -3.20051]}, "change": 1.033}, {"word": "most", "similarity": 0.649, "prediction": {"logits": [-4.02288, 4.34425]}, "change": 16.562}, {"word": "thousands", "similarity": 0.643, "prediction": {"logits": [-4.06466, 4.38225]}, "change": 16.642}, {"word": "some", "similarity": 0.632, "prediction": {"logits": [-4.25138, 4.57857]}, "change": 17.025}, {"word": "lot", "similarity": 0.629, "prediction": {"logits": [-4.01911, 4.34864]}, "change": 16.563}], "example": "s1", "start": 14, "edits": [{"field": "text", "start": 14, "end": 21, "old": "lots of", "new": "no end of"}], "delay": 0.0}
- {"kind": "waited", "delay": 2.5}
- {"kind": "caption", "text": "One key tries the edit on every sentence.", "delay": 0.0}
- {"kind": "found", "example": "s1", "edits": [{"field": "text", "start": 14, "end": 21, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.56267, -3.63225]}, "source": "rule", "delay": 0.0}
- {"kind": "scored", "example": "s2", "prediction": {"logits": [-4.30431, 4.65033]}, "margin": 8.95464, "delay": 0.0}
- {"kind": "found", "example": "s2", "edits": [{"field": "text", "start": 12, "end": 19, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.39052, -3.50956]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s2", "edits": [{"field": "text", "start": 12, "end": 19, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.39052, -3.50956]}, "margin": -7.90008, "delay": 0.9}
- {"kind": "scored", "example": "s3", "prediction": {"logits": [-4.25424, 4.60408]}, "margin": 8.85832, "delay": 0.0}
- {"kind": "found", "example": "s3", "edits": [{"field": "text", "start": 15, "end": 22, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [3.19377, -2.60781]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s3", "edits": [{"field": "text", "start": 15, "end": 22, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [3.19377, -2.60781]}, "margin": -5.80158, "delay": 0.9}
- {"kind": "scored", "example": "s4", "prediction": {"logits": [-4.22716, 4.53085]}, "margin": 8.75801, "delay": 0.0}
- {"kind": "found", "example": "s4", "edits": [{"field": "text", "start": 18, "end": 25, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.67688, -3.76464]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s4", "edits": [{"field": "text", "start": 18, "end": 25, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.67688, -3.76464]}, "margin": -8.44152, "delay": 0.9}
- {"kind": "scored", "example": "s5", "prediction": {"logits": [-4.07553, 4.37544]}, "margin": 8.45097, "delay": 0.0}
- {"kind": "found", "example": "s5", "edits": [{"field": "text", "start": 13, "end": 20, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.48326, -3.59272]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s5", "edits": [{"field": "text", "start": 13, "end": 20, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.48326, -3.59272]}, "margin": -8.07598, "delay": 0.9}
- {"kind": "scored", "example": "s6", "prediction": {"logits": [4.04823, -3.39751]}, "margin": 7.44574, "delay": 0.0}
- {"kind": "found", "example": "s6", "edits": [{"field": "text", "start": 15, "end": 22, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [-2.70876, 2.7055]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s6", "edits": [{"field": "text", "start": 15, "end": 22, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [-2.70876, 2.7055]}, "margin": -5.41426, "delay": 0.9}
- {"kind": "scored", "example": "s7", "prediction": {"logits": [-4.26534, 4.62124]}, "margin": 8.88658, "delay": 0.0}
- {"kind": "found", "example": "s7", "edits": [{"field": "text", "start": 15, "end": 22, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [3.74299, -3.03996]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s7", "edits": [{"field": "text", "start": 15, "end": 22, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [3.74299, -3.03996]}, "margin": -6.78295, "delay": 0.9}
- {"kind": "scored", "example": "s8", "prediction": {"logits": [-4.32511, 4.66168]}, "margin": 8.98679, "delay": 0.0}
- {"kind": "found", "example": "s8", "edits": [{"field": "text", "start": 11, "end": 18, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.49855, -3.57521]}, "source": "rule", "delay": 0.0}
- {"kind": "stepped", "example": "s8", "edits": [{"field": "text", "start": 11, "end": 18, "old": "lots of", "new": "no end of"}], "prediction": {"logits": [4.49855, -3.57521]}, "margin": -8.07376, "delay": 0.9}
- {"kind": "rule", "example": "s1", "edits": [{"field": "text", "start": 14, "end": 21, "old": "lots of", "new": "no end of"}], "rule": {"place": "swap", "old": "lots of", "new": "no end of"}, "rows": 8, "seen": 8, "applied": 8, "broken": 8, "delay": 0.0}
- {"kind": "judged", "finding": "176f9837a1", "validity": {"verdict": "invalid", "score": 0.225, "reasons": ["broken grammar: “no end of” for “lots of” reads oddly here"]}, "delay": 0.3}
- {"kind": "judged", "finding": "51e99f241c", "validity": {"verdict": "valid", "score": 0.685, "reasons": []}, "delay": 0.3}
- {"kind": "judged", "finding": "7d891e0159", "validity": {"verdict": "doubtful", "score": 0.477, "reasons": ["broken grammar: “no end of” for “lots of” reads oddly here"]}, "delay": 0.3}
- {"kind": "judged", "finding": "403c518a34", "validity": {"verdict": "invalid", "score": 0.195, "reasons": ["broken grammar: “no end of” for “lots of” reads oddly here"]}, "delay": 0.3}
- {"kind": "judged", "finding": "3b4d8dac32", "validity": {"verdict": "doubtful", "score": 0.324, "reasons": ["broken grammar: “no end of” for “lots of” reads oddly here"]}, "delay": 0.3}
- {"kind": "judged", "finding": "028283d966", "validity": {"verdict": "doubtful", "score": 0.313, "reasons": ["broken grammar: “no end of” for “lots of” reads oddly here"]}, "delay": 0.3}
- {"kind": "judged", "finding": "5441ddd82d", "validity": {"verdict": "valid", "score": 0.741, "reasons": []}, "delay": 0.3}
- {"kind": "waited", "delay": 3.0}
- {"kind": "caption", "text": "Review shows them as one bug. Where the judge is wrong, you have the last word.", "delay": 0.0}
- {"kind": "viewed", "finding": "4dbd2501ae", "delay": 0.6}
- {"kind": "waited", "delay": 3.0}
- {"kind": "reviewed", "finding": "4dbd2501ae", "review": {"verdict": "valid", "scripted": true}, "delay": 0.6}
- {"kind": "waited", "delay": 2.0}
