"""Every name the reader knows, so that an import can report the ones it does not."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_USED = """
    $json $text affects arg associations automatic battleScribeVersion catalogueLinks
    categoryEntries categoryLinks characteristics characteristicTypes childId collective
    conditionGroups conditions constraints costs costTypes defaultAmount defaultCostLimit
    defaultSelectionEntryId description entryLinks exportable field flatten forceEntries
    forceEntryLinks gameSystemId hidden id import importRootEntries includeChildForces
    includeChildSelections infoGroups infoLinks join label library localConditionGroups max message
    min modifierGroups modifiers name negative page percentValue position primary profiles
    profileTypes publicationId publications queryFromSelf repeats revision roundUp rules scope
    selectionEntries selectionEntryGroups shared sharedForceEntries sharedInfoGroups sharedProfiles
    sharedRules sharedSelectionEntries sharedSelectionEntryGroups skipIfPresent sortIndex step
    targetId type typeId typeName value
"""
_WITHOUT_EFFECT = """
    alias attributes attributeTypes authorContact authorName authorUrl book childForcesLabel
    childName collapsible comment defaultValue formatRules gameSystemRevision kind noindex readme
    subType xmlns
"""
KEYS = _words(_USED) | _words(_WITHOUT_EFFECT)

CONDITIONS = _words("""
    atLeast atMost equalTo notEqualTo greaterThan lessThan instanceOf notInstanceOf before always
    never
""")
CONDITION_GROUPS = _words("""
    and or not count add subtract multiply divide modulo power min max greater greaterOrEqual less
    lessOrEqual equal notEqual
""")
KEYWORDS = {
    "scope": _words("""
        self parent force roster ancestor primary-catalogue primary-category root-entry unit model
        upgrade model-or-unit unit-self model-self upgrade-self model-or-unit-self root-entry-self
        non-upgrade-entry non-upgrade-entry-self group link
    """),
    "field": _words("""
        selections forces associations name hidden category description page annotation error
        warning info defaultAmount defaultSelectionEntryId readme tracked add-info points
        minSelections maxSelections minPoints maxPoints minInForce maxInForce minInRoster
        maxInRoster minPercentage maxPercentage
    """),
}
