<entities>
  <entity>
    <components>
      <name name="Wisp" displayName="Will-o'-the-wisp"/>
      <spell targetTargetType="self" castDuration="0"/>
      <render-light radius="8"><color r="0.4" g="0.8" b="1"/></render-light>
    </components>
  </entity>
  <entity>
    <components>
      <name name="Thunderclap" displayName="Thunderclap"/>
      <spell maxRange="20" castDuration="1"/>
      <utilise-qi quantity="10"/>
      <damage quantity="12" damageType="electricity"/>
      <area-of-effect value="3"/>
      <animation-fragment value="raiseStaff"/>
    </components>
  </entity>
</entities>
