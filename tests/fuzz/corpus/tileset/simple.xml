<set>
<tiles><tile name="bend" symmetry="L" weight="0.5"/><tile name="line" symmetry="I"/><tile name="empty" symmetry="X"/></tiles>
<neighbors>
<neighbor left="bend" right="bend 1"/><neighbor left="bend 1" right="empty"/><neighbor left="bend" right="line 1"/>
<neighbor left="line" right="empty"/><neighbor left="line 1" right="line 1"/><neighbor left="empty" right="empty"/>
</neighbors>
<subsets><subset name="Loops"><tile name="bend"/><tile name="empty"/></subset></subsets>
</set>
