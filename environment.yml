# From the top of a checkout: micromamba create -f environment.yml && micromamba run -n vcforget vcforget verify
name: vcforget
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - mpmath>=1.3
  - numpy>=1.26
  - python-flint>=0.8
  - rich>=14.3
  - sympy>=1.14
  - z3-solver>=5.1
  # Streams
  - chardet>=7.4.3
  - openpyxl>=3.1.5
  - pandas>=2.2
  - pyarrow>=16
  - scikit-learn>=1.6
  - scipy>=1.11.1
  - xopen>=2.0.2
  # The notebooks
  - ipykernel>=6.29
  - ipywidgets>=8
  - jupyterlab>=4
  - matplotlib-base>=3.8
  - nbclient>=0.10
  - nbformat>=5.7
  # The site
  - myst-nb>=1.3
  - sphinx>=8.2
  - sphinx-book-theme>=1.4
  # The tests
  - hypothesis>=6.100
  - pytest>=8
  - pytest-xdist>=3.5
  - pip
  - pip:
      - clevercsv>=0.8.4
      - cvc5>=1.4.2
      - playwright>=1.60
      - sphinx-mathjax-offline>=0.0.2
      - vega-datasets>=0.9
      - --editable .
