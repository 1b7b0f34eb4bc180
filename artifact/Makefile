# `sam build` runs this from the top of the checkout, once for each function. They all get the same files.

PYTHON ?= python3
OURS := core infra functions
PACKAGES := .aws-sam/packages
# Lambda's python3.13 has glibc 2.34, and pip does not work out the older platforms that fit it.
PLATFORMS := manylinux_2_34 manylinux_2_28 manylinux2014
# As in infra/aws.py.
SERVICES := dynamodb events secretsmanager sqs

build-%: $(PACKAGES).installed
	cp -R $(PACKAGES)/. "$(ARTIFACTS_DIR)"
	$(PYTHON) artifact/trim_botocore.py "$(ARTIFACTS_DIR)" $(SERVICES)
	tar -cf - --exclude __pycache__ --exclude functions/local $(OURS) | tar -xf - -C "$(ARTIFACTS_DIR)"
	@$(call precompile,$(ARTIFACTS_DIR),$(OURS))

# The lock has settled which versions suit Lambda. pip would judge them by the Python that runs it.
$(PACKAGES).installed: requirements/lambda.txt artifact/Makefile
	rm -rf $(PACKAGES) $@
	$(PYTHON) -m pip install --quiet --disable-pip-version-check --requirement $< --target $(PACKAGES) \
		--no-deps --no-compile --only-binary :all: --implementation cp --python-version 3.13 --ignore-requires-python \
		$(PLATFORMS:%=--platform %_x86_64)
	rm -rf $(PACKAGES)/bin
	find $(PACKAGES)/numpy -type d -name tests -prune -exec rm -rf {} +
	@$(call precompile,$(PACKAGES),.)
	touch $@

.SECONDARY:

# Lambda cannot keep what it compiles, so without this every cold start compiles again. Zipping loses files' times.
precompile = if python=$$(artifact/find-python 2>/dev/null); \
	then cd "$(1)" && "$$python" -m compileall -q -j 0 --invalidation-mode unchecked-hash $(2); \
	else echo "No Python 3.13 here to precompile with. The functions will work, but start more slowly."; fi
