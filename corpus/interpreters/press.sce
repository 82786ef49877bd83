; What the Press adds to the Patch: a third and a fourth word, and a tape flag for saved positions.

/CTL
dialect press
extra-words 25 26

/VOC
CAT    20
MAT    21
GENTLY 22
PUT    100
SAVE   101
LOAD   102
NEXT   103

/FLG
/25 third-word
/26 fourth-word
/28 function

/LTX
/parlour
A parlour, with a cat and a mat.

/MTX
/purr
The cat purrs on the mat.
/sulk
The cat sulks on the mat.
/where
Put it where?

; allow(no-ending)
/PRO response
PUT CAT  EQ third-word 21  EQ fourth-word 22  MESSAGE purr  DONE
PUT CAT  EQ third-word 21  MESSAGE sulk  DONE
PUT _    MESSAGE where  DONE
SAVE _   SAVE
LOAD _   LOAD
NEXT _   LET function 22  PAUSE 2  OK
