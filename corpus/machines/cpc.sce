; A tram depot on the Amstrad CPC: 40 columns, its character set, pens and SOUND.

/CTL
dialect cpc
wrap on

/VOC
NORTH N      1
SOUTH S      2
FUSE         20
BELL         21
GET TAKE     100
DROP         101
WEAR         102
REMOVE       103
INVENTORY I  104
FIT          105
RING         106
READ         107
DRIVE        108
CAP          200
_            255

/FLG
/11 powered
/30 score

/LTX
/depot
You are in the tram depot, where the last car of the night waits to the north. A fare table hangs on the wall.
/cab
You are in the driver's cab. There is a bell, and an empty fuse holder.

/OTX
/fuse
a fuse
/cap
a driver's cap

/OBJ
/fuse  depot  FUSE
/cap   cab    CAP

/CON
/depot  NORTH cab
/cab    SOUTH depot

/MTX
/fares
{nowrap}
┌───────────────┐
│ Adult      £1 │
│ Child ½ fare  │
└───────────────┘
{code 9}No dogs{code 9} ▚▚
/lights
The lamps flicker and come on.
/ding
Ding, ding! ♪
/dead
The controls are dead.
/uniform
Drivers must be in uniform.
/away
The tram hums out into the rain, on time.

/PRO response
GET _      AUTOG  OK
DROP _     AUTOD  OK
WEAR _     AUTOW  OK
REMOVE _   AUTOR  OK
INVENTORY _  INVEN
READ _     AT depot  MESSAGE fares  DONE
FIT FUSE   AT cab  CARRIED fuse
           DESTROY fuse  SET powered  INK 1 24  BORDER 6  MESSAGE lights  DONE
RING _     AT cab  SOUND 10 120  MESSAGE ding  DONE
DRIVE _    AT cab  ZERO powered  MESSAGE dead  DONE
DRIVE _    AT cab  NOTWORN cap  MESSAGE uniform  DONE
DRIVE _    AT cab  MESSAGE away  LET score 100  SCORE  END
