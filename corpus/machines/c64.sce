; A bakery on the Commodore 64: PETSCII, its colour codes and SID. It has no AUTO actions.

/CTL
dialect c64
wrap on
ink cyan
paper blue
border cyan

/VOC
EAST E       3
WEST W       4
DOUGH        20
LOAF         21
GET TAKE     100
DROP         101
BAKE         102
WAIT         103
INVENTORY I  104
SELL         105
_            255

/FLG
/5  oven-timer
/11 baking
/30 score

/LTX
/shop
You are behind the counter of a bakery, before dawn. The sign says {inverse on}Loaves £2{inverse off}. The kitchen is east.
/kitchen
The kitchen is {ink red}hot{ink cyan}, for the oven is lit. The shop is west.

/OTX
/dough
a lump of dough
/loaf
a crusty loaf

/OBJ
/dough  shop
/loaf   nowhere

/CON
/shop     EAST kitchen
/kitchen  WEST shop

/MTX
/in-oven
You slide the dough into the oven.
/ready
{ink yellow}Ping!{ink cyan} The loaf is done.
/waiting
Time passes.
/sold
The first customer buys it, still warm.

/PRO response
GET DOUGH   GET dough  OK
GET LOAF    GET loaf  OK
DROP DOUGH  DROP dough  OK
DROP LOAF   DROP loaf  OK
INVENTORY _  INVEN
WAIT _      MESSAGE waiting  DONE
BAKE _      AT kitchen  CARRIED dough
            DESTROY dough  SET baking  LET oven-timer 2  MESSAGE in-oven  DONE
SELL _      AT shop  CARRIED loaf  MESSAGE sold  LET score 100  SCORE  END

/PRO process
_ _         NOTZERO baking  ZERO oven-timer
            CLEAR baking  PLACE loaf kitchen  SID 24 15  BORDER yellow  MESSAGE ready
