# Model-written answers. Each replaces its question's solution; see docs/authoring.md.
quiz_support:
  right:
    a capital: lettered_support = "C"
  wrong:
    - {mistake: support vectors only on the edge, loses: 1.5, code: lettered_support = "a"}
    - {mistake: mistakes taken as ignored, loses: 1.5, code: lettered_support = "b"}
    - {mistake: every point moves the boundary, loses: 1.5, code: lettered_support = "d"}

quiz_distance:
  right:
    a capital: how_far = "B"
  wrong:
    - {mistake: square root left out, loses: 1.5, code: how_far = "a"}
    - {mistake: intercept left out, loses: 1.5, code: how_far = "c"}
    - {mistake: score for the distance, loses: 1.5, code: how_far = "d"}

quiz_hinge:
  right:
    a capital: its_charge = "D"
  wrong:
    - {mistake: label left out of the margin, loses: 1.5, code: its_charge = "a"}
    - {mistake: slack taken for a mistake, loses: 1.5, code: its_charge = "b"}
    - {mistake: slack measured from the boundary, loses: 1.5, code: its_charge = "c"}

quiz_score:
  right:
    a capital: score_means = "A"
  wrong:
    - {mistake: score for a probability, loses: 1.5, code: score_means = "b"}
    - {mistake: score for the distance, loses: 1.5, code: score_means = "c"}
    - {mistake: edge of the street for the threshold, loses: 1.5, code: score_means = "d"}

quiz_storage:
  right:
    a capital: numbers_needed = "B"
  wrong:
    - {mistake: intercept left out, loses: 1.5, code: numbers_needed = "a"}
    - {mistake: dual weights taken for w, loses: 1.5, code: numbers_needed = "c"}
    - {mistake: dual form taken as needed, loses: 1.5, code: numbers_needed = "d"}

quiz_doubled_rows:
  right:
    a capital: rows_twice = "A"
  wrong:
    - {mistake: C read backwards, loses: 1.5, code: rows_twice = "b"}
    - {mistake: mean for a sum, loses: 1.5, code: rows_twice = "c"}
    - {mistake: overlap priced away, loses: 1.5, code: rows_twice = "d"}

quiz_units:
  right:
    a capital: in_millimetres = "D"
  wrong:
    - {mistake: penalty taken as unit-free, loses: 1.5, code: in_millimetres = "a"}
    - {mistake: features penalised for weights, loses: 1.5, code: in_millimetres = "b"}
    - {mistake: no scaling, loses: 1.5, code: in_millimetres = "c"}

quiz_outlier:
  right:
    a capital: outlier_weight = "C"
  wrong:
    - {mistake: mistakes taken as ignored, loses: 1.5, code: outlier_weight = "a"}
    - {mistake: loss taken for its slope, loses: 1.5, code: outlier_weight = "b"}
    - {mistake: squared hinge, loses: 1.5, code: outlier_weight = "d"}

quiz_overfit:
  right:
    a capital: next_step = "B"
  wrong:
    - {mistake: C read backwards, loses: 1.5, code: next_step = "a"}
    - {mistake: linear taken for safe, loses: 1.5, code: next_step = "c"}
    - {mistake: every point moves the boundary, loses: 1.5, code: next_step = "d"}

quiz_protocol:
  right:
    a capital: honest_score = "D"
  wrong:
    - {mistake: choosing on the test rows, loses: 1.5, code: honest_score = "a"}
    - {mistake: best of many taken as unbiased, loses: 1.5, code: honest_score = "b"}
    - {mistake: choosing on the test rows, loses: 1.5, code: honest_score = "c"}
