; A potting shed that uses every action of version A, and the flags that count down.

/CTL
dialect a
carry-limit 3

/VOC
IN         11
OUT        12
CANDLE     20
SEED       21
GLOVES     22
GET        100
DROP       101
WEAR       102
REMOVE     103
INVENTORY I 104
SOW        105
WAIT       106
PICK       107
SCORE      108
SAVE       109
LOAD       110
QUIT       111

/FLG
/0  dark
/5  growth
/10 nerve
/11 sown
/30 score

/LTX
/plot
A bare plot, beside a shed.
/shed
Inside the shed.

/OTX
/candle
a lit candle
/seed
a seed
/gloves
some gloves
/seedling
a seedling
/flower
a sunflower

/OBJ
/candle  plot
/seed    shed
/gloves  WORN

/MTX
/flowered
The seedling shoots up.
/panic
Something touches your face, and
you bolt.

/PRO response
IN _           AT plot  SET dark  LET nerve 3  GOTO shed  DESC
OUT _          AT shed  CLEAR dark  CLEAR nerve  GOTO plot  DESC
GET CANDLE     GET candle  OK
GET SEED       GET seed  OK
DROP CANDLE    DROP candle  OK
WEAR GLOVES    WEAR gloves  OK
REMOVE GLOVES  REMOVE gloves  OK
INVENTORY _    INVEN
SOW _          AT plot  CARRIED seed
               DESTROY seed  CREATE seedling  LET growth 3  SET sown  PLUS score 60  DESC
WAIT _         PAUSE 50  OK
PICK _         PRESENT flower  MINUS score 10  GET flower  BEEP 20 140  OK
SCORE _        SCORE  TURNS  DONE
SAVE _         SAVE
LOAD _         LOAD
QUIT _         QUIT  END

/PRO process
_ _  NOTZERO sown  ZERO growth
     CLEAR sown  SWAP seedling flower  MESSAGE flowered  ANYKEY  DESC
_ _  EQ nerve 1
     MESSAGE panic  CLEAR dark  CLEAR nerve  GOTO plot  DESC
