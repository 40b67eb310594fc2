# conda env create -f environment.yml && conda activate plsa-teach && plsa-teach
# After `git pull` or an edit, install the new copy with: conda env update -f environment.yml
name: plsa-teach
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      # The dependencies are listed once, in pyproject.toml.
      - "--only-binary=:all:"
      - .[test]
