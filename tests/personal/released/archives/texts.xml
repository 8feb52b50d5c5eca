<?xml version="1.0" encoding="UTF-8"?>
<smses count="2">
<sms address="5550100" date="1679389200000" type="2" body="The kiln is at 950 degrees" />
<sms address="5550100" date="1679389260000" type="2" body="Glaze 2night, fire on Sunday" />
</smses>
