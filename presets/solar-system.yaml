# The planets from 1 January 2000, seen out to Jupiter; a larger camera.height shows all eight.
title: The solar system
duration: 12 yr
speed: 0.5 yr/s
system:
  type: nbody
  G: si
  bodies: # from mean orbital elements, so no ephemeris; y is the ecliptic's north
    - {mass: 1 Msun, size: 40, color: "#ffd166", trail: false}
    - # Mercury
      mass: 1.6601e-07 Msun
      position: [-0.13009 AU, -0.02460 AU, 0.44729 AU]
      velocity: [36.9948 km/s, -4.3076 km/s, 11.1643 km/s]
      size: 9
      color: "#b9b2a8"
    - # Venus
      mass: 2.4478e-06 Msun
      position: [-0.71832 AU, 0.04102 AU, 0.03271 AU]
      velocity: [1.3831 km/s, -0.5601 km/s, 35.1397 km/s]
      size: 14
      color: "#f2d59b"
    - # Earth and Moon
      mass: 3.0404e-06 Msun
      position: [-0.17717 AU, 0.00000 AU, -0.96721 AU]
      velocity: [-29.7865 km/s, 0.0000 km/s, 5.4788 km/s]
      size: 15
      color: "#58a6ff"
    - # Mars
      mass: 3.2272e-07 Msun
      position: [1.39067 AU, -0.03446 AU, 0.01339 AU]
      velocity: [1.1646 km/s, 0.5222 km/s, -26.2971 km/s]
      size: 12
      color: "#ff7a59"
    - # Jupiter
      mass: 9.5479e-04 Msun
      position: [3.99832 AU, -0.10172 AU, -2.94571 AU]
      velocity: [-7.9163 km/s, 0.1311 km/s, -11.1433 km/s]
      size: 34
      color: "#e8b98a"
    - # Saturn
      mass: 2.8589e-04 Msun
      position: [6.41478 AU, -0.36915 AU, -6.54567 AU]
      velocity: [-7.4135 km/s, 0.1773 km/s, -6.7417 km/s]
      size: 30
      color: "#e9dca6"
    - # Uranus
      mass: 4.3662e-05 Msun
      position: [14.42547 AU, -0.23803 AU, 13.73765 AU]
      velocity: [4.6433 km/s, -0.0431 km/s, -4.6120 km/s]
      size: 22
      color: "#9fe3e8"
    - # Neptune
      mass: 5.1514e-05 Msun
      position: [16.80476 AU, 0.12740 AU, 24.99271 AU]
      velocity: [4.4730 km/s, -0.1661 km/s, -3.0619 km/s]
      size: 22
      color: "#6b8cff"
look:
  trail: {length: 5 yr, width: 3, taper: true}
camera: {relative_to: 1, center: [0, -0.7 AU, 0], height: 8.4 AU, projection: perspective, elevation: 27 deg}
