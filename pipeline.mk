# Builds an rfcpipe library with the commands on PATH. Run it from any folder,
#
#     make -f pipeline.mk [SOURCE=URL|DIR|rsync://...|debian] [MODEL=NAME|DIR|none]
#
# or include it and depend on rfc-library. All that it defines starts with "rfc".
#
#     SOURCE          where the RFCs come from
#     IANA            where registries come from: URL, folder, rsync://... or none;
#                     by default IANA's own site, unless SOURCE is named
#     DRAFTS          where Internet-Drafts come from: a folder or rsync://...
#     DOCS, FROM, TO  which documents: by name, or by a range of RFC numbers
#     CONTENT         which texts: all, current or none
#     MODEL           the embedding model
#     DB              the library's file
#     PLAIN_DIR       a folder that also gets the plain files
#     WORKERS         files fetched at once
#     TIMEOUT         for a server that is silent, or drips
#     REVALIDATE=1    ask again for every text, to find reissues
#     STRICT=1        fail on one unreadable RFC
#     ALLOW_SHRINK=1  accept a library that has lost content
#     RFCPIPE_HOME    the folder of the store, the sets and the library
#     RFCPIPE_BIN     the commands' folder, if they are not on PATH
#
# Timestamps decide nothing: every target runs, and each command returns at once
# if its output was made from the same input. Values reach the shell through the
# environment, so any path works. docs/pipeline.md has the rest.

rfc_makefile := $(if $(wildcard $(lastword $(MAKEFILE_LIST))),$(lastword $(MAKEFILE_LIST)),$(MAKEFILE_LIST))
rfc_targets := rfc-welcome rfc-library rfc-vectors rfc-chunks rfc-documents
.PHONY: $(rfc_targets)

rfc-welcome: rfc-library
	@$(rfc_setup); $(rfc_welcome)
rfc-library: rfc-vectors
	@$(call rfc_stage,index,fetch && segment && embed)
rfc-vectors: rfc-chunks
	@$(call rfc_stage,embed,fetch && segment)
rfc-chunks: rfc-documents
	@$(call rfc_stage,segment,fetch)
rfc-documents:
	@$(call rfc_stage,fetch,true)

# A value from outside a makefile is taken as typed, dollar signs and all.
rfc_value = $(if $(filter file override,$(origin $1)),$($1),$(value $1))
rfc_switches := REVALIDATE STRICT ALLOW_SHRINK
rfc_paths := PLAIN_DIR DB MODEL RFCPIPE_HOME RFCPIPE_BIN
rfc_variables := SOURCE IANA DRAFTS DOCS FROM TO CONTENT WORKERS TIMEOUT $(rfc_paths) $(rfc_switches)
$(foreach name,$(rfc_variables),$(eval $$(rfc_targets): export rfc_$(name) = $$(call rfc_value,$(name))))
$(rfc_targets): export rfc_self = $(strip $(rfc_makefile))

# $(call rfc_flag,--from,FROM) is the flag and its value, if the variable has one.
rfc_flag = $${rfc_$2:+$1 "$$rfc_$2"}

# $(call rfc_switch,STRICT,--strict) is the flag, if the variable is a clear yes.
rfc_switch = $${rfc_$1:+$2}

# $(call rfc_read_switch,STRICT) empties a variable that says no, and stops at one that is unclear.
define rfc_read_switch
case $$(printf %s "$$rfc_$1" | tr -d '[:space:]' | tr '[:upper:]' '[:lower:]') in \
	(1|y|yes|true|on) ;; (''|0|n|no|false|off) rfc_$1= ;; \
	(*) printf 'pipeline.mk: %s=%s is neither yes nor no; write %s=1 or %s=0\n' $1 "$$rfc_$1" $1 $1 >&2; exit 2;; esac;
endef

# Only some shells expand the tilde in DB=~/rfc.db, so that is done here.
# An installed pipeline.mk also looks for the commands where they were installed.
# Each DB has sets of its own, so that builds neither read nor replace each other's.
# Debian's snapshot stands in only for the default source, and only for a first library.
define rfc_setup
$(foreach name,$(rfc_switches),$(if $(call rfc_value,$(name)),$(call rfc_read_switch,$(name)))) \
$(foreach name,$(rfc_paths),case $$rfc_$(name) in (\~/*) rfc_$(name)=$$HOME/$${rfc_$(name)#??};; esac;) \
PATH=$${rfc_RFCPIPE_BIN:+$$rfc_RFCPIPE_BIN:}$$PATH:$$(dirname -- "$$rfc_self")/../../bin; \
command -v rfc-fetch >/dev/null || { echo "pipeline.mk: rfc-fetch is not on PATH; add its folder, or set RFCPIPE_BIN" >&2; exit 1; }; \
RFCPIPE_HOME=$$(RFCPIPE_HOME=$$rfc_RFCPIPE_HOME rfc-fetch --print-home) || exit; \
export PATH RFCPIPE_HOME; \
sets=$$RFCPIPE_HOME/sets/ db=$${rfc_DB:-$$RFCPIPE_HOME/library.db} fallback=; \
case $$db in ("$$RFCPIPE_HOME/library.db") ;; \
	(*) sets=$$sets$${db##*/}-$$({ [ -z "$${db##/*}" ] || pwd -P; printf %s "$$db"; } | cksum | awk '{ print $$1 }')-;; esac; \
[ -n "$$rfc_SOURCE" ] || [ -e "$$db" ] || fallback=--fallback; \
fetch() { rfc-fetch $(call rfc_flag,--source,SOURCE) $$fallback --iana "$${rfc_IANA:-auto}" $(call rfc_flag,--drafts,DRAFTS) \
	$(call rfc_flag,--from,FROM) $(call rfc_flag,--to,TO) \
	$(call rfc_flag,--content,CONTENT) $(call rfc_flag,--plain-dir,PLAIN_DIR) $(call rfc_flag,--workers,WORKERS) \
	$(call rfc_flag,--timeout,TIMEOUT) $(call rfc_switch,REVALIDATE,--revalidate) $(call rfc_switch,STRICT,--strict) \
	-o "$${sets}documents.jsonl" -- $$rfc_DOCS; }; \
segment() { rfc-segment $(call rfc_switch,STRICT,--strict) -o "$${sets}chunks.jsonl" -- "$${sets}documents.jsonl"; }; \
embed() { rfc-embed $(call rfc_flag,--model,MODEL) -o "$${sets}vectors.jsonl" -- "$${sets}chunks.jsonl"; }; \
index() { rfc-index $(call rfc_switch,ALLOW_SHRINK,--allow-shrink) --db "$$db" --report "$$RFCPIPE_HOME/report.json" -- "$${sets}vectors.jsonl"; }
endef

# $(call rfc_stage,STAGE,EARLIER) runs a stage. If that met a damaged object, the
# stages up to it run once more: rfc-fetch then checks the whole store.
rfc_stage = $(rfc_setup); $1 || { status=$$?; [ -e "$$RFCPIPE_HOME/store/suspect" ] || { $(rfc_advice_$1) exit $$status; }; \
	echo "pipeline.mk: mending the store, then trying again" >&2; $2 && $1; }

# What a failed stage cannot know: how to follow its hint under Make.
rfc_advice_fetch = [ -n "$$rfc_SOURCE$$fallback" ] || \
	echo "pipeline.mk: the library is unchanged; if it came from Debian's snapshot or a mirror, name that: SOURCE=debian, SOURCE=URL" >&2;
rfc_advice_index = [ ! -e "$$db" ] || \
	echo "pipeline.mk: the library is unchanged; under Make, --db is DB=FILE and --allow-shrink is ALLOW_SHRINK=1" >&2;

define rfc_welcome
absolute() { printf '%s/%s\n' "$$(CDPATH= cd -- "$$(dirname -- "$$1")" && pwd)" "$${1##*/}"; }; \
quoted() { absolute "$$1" | LC_ALL=C sed -e "/[^-A-Za-z0-9_.\/]/{s/'/'\\\\''/g;s/.*/'&'/;}"; }; \
serve="$$(quoted "$$(command -v rfc-serve)") --db $$(quoted "$$db")"; \
query="retry after too many requests"; \
printf '\n$$ %s search --limit 3 "%s"\n' "$$serve" "$$query"; \
rfc-serve --db "$$db" search --limit 3 "$$query" || exit; \
printf '\nRegister the server with an MCP client, such as Claude Code:\n\n    claude mcp add rfc -- %s\n' "$$serve"
endef
