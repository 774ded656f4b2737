<?xml version="1.0" encoding="UTF-8"?>
<ecs>
  <entities><entity entityId="1"/><entity entityId="2"/><entity entityId="3"/><entity entityId="4"/></entities>
  <components>
    <name entityId="1" name="Gale" displayName="Gale &amp; hail"/>
    <spell entityId="1" minRange="0" maxRange="9" castDuration="1" cooldown="2" globalCooldown="1"
      sourceTargetType="self" targetTargetType="cone" spellcastPayload="immediate"/>
    <area-of-effect entityId="1" value="3"/>
    <timer entityId="1" value="2"/>
    <debuff entityId="1"/>
    <crowd-control-knockback entityId="1" value="2"/>
    <crowd-control-movement-restricted entityId="1" value="0.5"/>
    <damage-over-time entityId="1" quantity="1" duration="3" interval="0.5"/>
    <self-harm entityId="1" quantity="1"/>
    <name entityId="2" name="Hymn"/>
    <spell entityId="2" targetTargetType="self"/>
    <channelled entityId="2"/>
    <timer entityId="2" value="3"/>
    <aura entityId="2"/>
    <movement-factor entityId="2" value="1.5"/>
    <cancel-on-movement entityId="2" value="true"/>
    <heal-over-time entityId="2" quantity="2" targetTargetType="source"/>
    <utilise-qi entityId="2" quantity="4"/>
    <render-light entityId="2" radius="4" fovAngle="1"><Color r="1" g="0.5" b="0"/></render-light>
    <name entityId="3" name="Pry"/>
    <spell entityId="3" castDuration="0"/>
    <spell-action-open entityId="3"/>
    <drs entityId="3">creak</drs>
    <name entityId="4" name="monk"/>
    <health entityId="4"><health base="30" modifiers="-1"/></health>
    <qi entityId="4"><qi base="20" modifiers="0"/></qi>
  </components>
</ecs>
