; A café on the Sinclair QL: accents, word wrap, RAMSAVE, RAMLOAD and SYSMESS. Flag 60 is its score.

/CTL
dialect ql
wrap on
ink green
paper black

/VOC
IN           11
OUT          12
TRAY         20
GET TAKE     100
DROP         101
INVENTORY I  102
MARK         103
BACK         104
SERVE        105
JUGGLE       106

/FLG
/60 score

/LTX
/kitchen
You are in the kitchen of the {ink yellow}Café Müller{ink green}. The terrace is out through the swing door.
/terrace
On the terrace, Señora Ibáñez is waiting for her crème brûlée.

/OTX
/tray
a laden tray

/OBJ
/tray  kitchen  TRAY

/CON
/kitchen  OUT terrace
/terrace  IN kitchen

/MTX
/crash
Crash! If only you could go BACK.
/served
«¡Perfecto!» she says, and tips you £1.

/PRO response
GET _      AUTOG  OK
DROP _     AUTOD  OK
INVENTORY _  INVEN
MARK _     RAMSAVE
BACK _     RAMLOAD
JUGGLE _   CARRIED tray  DESTROY tray  SOUND 5 200  MESSAGE crash  DONE
SERVE _    NOTCARR tray  SYSMESS 28  DONE
SERVE _    AT terrace  MESSAGE served  LET score 100  SCORE  END
