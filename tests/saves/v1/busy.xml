<entity>
  <components>
    <name name="Thunderclap"/>
    <spell maxRange="20" castDuration="0.9"/>
    <utilise-qi quantity="10"/>
    <damage quantity="6.1" damageType="electricity"/>
    <render-light radius="8"><color r="0.4" g="0.8" b="1"/></render-light>
  </components>
</entity>
