; A school bursary on the BBC Micro, whose Quill has its own opcodes and mixes conditions with actions.
; Messages 0 to 19 are the interpreter's, and are left as they come.

/CTL
dialect bbc
wrap on

/VOC
NORTH N      1
SOUTH S      2
TIN          20
RECEIPT      21
GET TAKE     100
DROP         101
INVENTORY I  102
COUNT        103
EMPTY        104
PAY          105
PRINT        106
FILE         107

/FLG
/10 funds
/11 in-tin
/12 bill

/LTX
/office
You are in the bursar's office. A bill for chalk must be paid today. The hall is north.
/hall
The hall is littered from the summer fair. The office is south.

/OTX
/tin
a collecting tin
/receipt
a receipt

/OBJ
/tin      hall     TIN
/receipt  nowhere  RECEIPT

/CON
/office  NORTH hall
/hall    SOUTH office

/MTX
/you-have
{nowrap}The school has £
/pounds
{nowrap} in hand.
/coins
Coins roll everywhere.
/short
There is not enough.
/paid
The bill is paid.
/printer
FX5,1
/chatter
The printer chatters.
/filed
The books balance. You go home early.

/PRO response
GET _      AUTOG  OK
DROP _     AUTOD  OK
INVENTORY _  INVEN  DONE
COUNT _    MES you-have  PRINT funds  MESSAGE pounds  DONE
EMPTY TIN  CARRIED tin  LET in-tin 12  ADD funds in-tin
           DESTROY tin  SOUND 100 5  MESSAGE coins  DONE
PAY _      AT office  LET bill 9  DESTROYED receipt  GT funds 8
           SUB funds bill  CREATE receipt  MESSAGE paid  DONE
PAY _      NOTEQ funds 3  MESSAGE short  DONE
; These two reach outside the game, and only the machine itself carries them out.
PRINT _    STAR printer  JSR 231 255  MESSAGE chatter  DONE
FILE _     CREATED receipt  MESSAGE filed  END
