; The late revision: RAM save by PAUSE alone, code 7 as a newline, and three bits of flag 29.

/CTL
dialect late

/VOC
NORTH N  1
REMEMBER 100
FORGET   101
ALWAYS   102
NEVER    103
IDLE     104

/FLG
/28 spare
/29 picture

/LTX
/bank
A river bank.{code 7}A ford goes north.
; allow(no-way-out)
/island
An island, with no way back.

/CON
/bank  NORTH island

; allow(no-ending)
/PRO response
REMEMBER _  PAUSE 255
FORGET _    PAUSE 254  OK
ALWAYS _    LET picture 64  DESC
NEVER _     LET picture 224  DESC
; Flag 28 means nothing here.
IDLE _      LET spare 12  PAUSE 1  OK  ; allow(flag-never-tested)

/PIC
/bank ink white paper blue
        AMOVE 0 120  LINE 64 8  LINE 64 -8  LINE 64 8  LINE 63 -8
