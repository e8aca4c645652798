<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.10" name="foundry" tilewidth="16" tileheight="16" tilecount="1344" columns="48">
 <image source="../../resources/theseus/tiles/foundry.png" width="768" height="448" />
 <tile id="16" type="wall" />
 <tile id="17" type="wall" />
 <tile id="18" type="wall" />
 <tile id="19" type="wall" />
 <tile id="20" type="wall" />
 <tile id="21" type="wall" />
 <tile id="22" type="wall" />
 <tile id="23" type="wall" />
 <tile id="24" type="wall" />
 <tile id="25" type="wall" />
 <tile id="26" type="wall" />
 <tile id="27" type="wall" />
 <tile id="28" type="wall" />
 <tile id="29" type="wall" />
 <tile id="30" type="wall" />
 <tile id="31" type="wall" />
 <tile id="32" type="wall" />
 <tile id="33" type="wall" />
 <tile id="34" type="wall" />
 <tile id="35" type="wall" />
 <tile id="36" type="wall" />
 <tile id="37" type="wall" />
 <tile id="38" type="wall" />
 <tile id="39" type="wall" />
 <tile id="40" type="wall" />
 <tile id="41" type="wall" />
 <tile id="42" type="wall" />
 <tile id="43" type="wall" />
 <tile id="44" type="wall" />
 <tile id="45" type="wall" />
 <tile id="46" type="wall" />
 <tile id="47" type="wall" />
 <tile id="64" type="wall" />
 <tile id="65" type="wall" />
 <tile id="66" type="wall" />
 <tile id="67" type="wall" />
 <tile id="68" type="wall" />
 <tile id="69" type="wall" />
 <tile id="70" type="wall" />
 <tile id="71" type="wall" />
 <tile id="72" type="wall" />
 <tile id="73" type="wall" />
 <tile id="74" type="wall" />
 <tile id="75" type="wall" />
 <tile id="76" type="wall" />
 <tile id="77" type="wall" />
 <tile id="78" type="wall" />
 <tile id="79" type="wall" />
 <tile id="80" type="wall" />
 <tile id="81" type="wall" />
 <tile id="82" type="wall" />
 <tile id="83" type="wall" />
 <tile id="84" type="wall" />
 <tile id="85" type="wall" />
 <tile id="86" type="wall" />
 <tile id="87" type="wall" />
 <tile id="88" type="wall" />
 <tile id="89" type="wall" />
 <tile id="90" type="wall" />
 <tile id="91" type="wall" />
 <tile id="92" type="wall" />
 <tile id="93" type="wall" />
 <tile id="94" type="wall" />
 <tile id="95" type="wall" />
 <tile id="112" type="wall" />
 <tile id="113" type="wall" />
 <tile id="114" type="wall" />
 <tile id="115" type="wall" />
 <tile id="116" type="wall" />
 <tile id="117" type="wall" />
 <tile id="118" type="wall" />
 <tile id="119" type="wall" />
 <tile id="120" type="wall" />
 <tile id="121" type="wall" />
 <tile id="122" type="wall" />
 <tile id="123" type="wall" />
 <tile id="124" type="wall" />
 <tile id="125" type="wall" />
 <tile id="126" type="wall" />
 <tile id="127" type="wall" />
 <tile id="128" type="wall" />
 <tile id="129" type="wall" />
 <tile id="130" type="wall" />
 <tile id="131" type="wall" />
 <tile id="132" type="wall" />
 <tile id="133" type="wall" />
 <tile id="134" type="wall" />
 <tile id="135" type="wall" />
 <tile id="136" type="wall" />
 <tile id="137" type="wall" />
 <tile id="138" type="wall" />
 <tile id="139" type="wall" />
 <tile id="140" type="wall" />
 <tile id="141" type="wall" />
 <tile id="142" type="wall" />
 <tile id="143" type="wall" />
 <tile id="168" type="wall" />
 <tile id="169" type="wall" />
 <tile id="178" type="low" />
 <tile id="179" type="low" />
 <tile id="180" type="low" />
 <tile id="181" type="low" />
 <tile id="182" type="low" />
 <tile id="183" type="low" />
 <tile id="184" type="low" />
 <tile id="185" type="low" />
 <tile id="186">
  <animation>
   <frame tileid="186" duration="1100" />
   <frame tileid="234" duration="140" />
   <frame tileid="282" duration="180" />
   <frame tileid="330" duration="140" />
  </animation>
 </tile>
 <tile id="187">
  <animation>
   <frame tileid="187" duration="1800" />
   <frame tileid="235" duration="140" />
   <frame tileid="283" duration="180" />
   <frame tileid="331" duration="140" />
  </animation>
 </tile>
 <tile id="216" type="wall" />
 <tile id="217" type="wall" />
 <tile id="226" type="low" />
 <tile id="227" type="low" />
 <tile id="228" type="low" />
 <tile id="229" type="low" />
 <tile id="384" type="wall" />
 <tile id="385" type="wall" />
 <tile id="386" type="wall" />
 <tile id="387" type="wall" />
 <tile id="388" type="wall" />
 <tile id="389" type="wall" />
 <tile id="390" type="wall" />
 <tile id="391" type="wall" />
 <tile id="392" type="wall" />
 <tile id="393" type="wall" />
 <tile id="394" type="wall" />
 <tile id="395" type="wall" />
 <tile id="396" type="wall" />
 <tile id="397" type="wall" />
 <tile id="398" type="wall" />
 <tile id="399" type="wall" />
 <tile id="400" type="wall" />
 <tile id="401" type="wall" />
 <tile id="402" type="wall" />
 <tile id="403" type="wall" />
 <tile id="404" type="wall" />
 <tile id="405" type="wall" />
 <tile id="406" type="wall" />
 <tile id="407" type="wall" />
 <tile id="408" type="wall" />
 <tile id="409" type="wall" />
 <tile id="410" type="wall" />
 <tile id="411" type="wall" />
 <tile id="412" type="wall" />
 <tile id="413" type="wall" />
 <tile id="414" type="wall" />
 <tile id="415" type="wall" />
 <tile id="416" type="wall" />
 <tile id="417" type="wall" />
 <tile id="418" type="wall" />
 <tile id="419" type="wall" />
 <tile id="420" type="wall" />
 <tile id="421" type="wall" />
 <tile id="422" type="wall" />
 <tile id="423" type="wall" />
 <tile id="424" type="wall" />
 <tile id="425" type="wall" />
 <tile id="426" type="wall" />
 <tile id="427" type="wall" />
 <tile id="428" type="wall" />
 <tile id="429" type="wall" />
 <tile id="430" type="wall" />
 <tile id="432" type="wall" />
 <tile id="433" type="wall" />
 <tile id="434" type="wall" />
 <tile id="435" type="wall" />
 <tile id="436" type="wall" />
 <tile id="437" type="wall" />
 <tile id="438" type="wall" />
 <tile id="439" type="wall" />
 <tile id="440" type="wall" />
 <tile id="441" type="wall" />
 <tile id="442" type="wall" />
 <tile id="443" type="wall" />
 <tile id="444" type="wall" />
 <tile id="445" type="wall" />
 <tile id="446" type="wall" />
 <tile id="447" type="wall" />
 <tile id="448" type="wall" />
 <tile id="449" type="wall" />
 <tile id="450" type="wall" />
 <tile id="451" type="wall" />
 <tile id="452" type="wall" />
 <tile id="453" type="wall" />
 <tile id="454" type="wall" />
 <tile id="455" type="wall" />
 <tile id="456" type="wall" />
 <tile id="457" type="wall" />
 <tile id="458" type="wall" />
 <tile id="459" type="wall" />
 <tile id="460" type="wall" />
 <tile id="461" type="wall" />
 <tile id="462" type="wall" />
 <tile id="463" type="wall" />
 <tile id="464" type="wall" />
 <tile id="465" type="wall" />
 <tile id="466" type="wall" />
 <tile id="467" type="wall" />
 <tile id="468" type="wall" />
 <tile id="469" type="wall" />
 <tile id="470" type="wall" />
 <tile id="471" type="wall" />
 <tile id="472" type="wall" />
 <tile id="473" type="wall" />
 <tile id="474" type="wall" />
 <tile id="475" type="wall" />
 <tile id="476" type="wall" />
 <tile id="477" type="wall" />
 <tile id="478" type="wall" />
 <tile id="480" type="wall" />
 <tile id="481" type="wall" />
 <tile id="482" type="wall" />
 <tile id="483" type="wall" />
 <tile id="484" type="wall" />
 <tile id="485" type="wall" />
 <tile id="486" type="wall" />
 <tile id="487" type="wall" />
 <tile id="488" type="wall" />
 <tile id="489" type="wall" />
 <tile id="490" type="wall" />
 <tile id="491" type="wall" />
 <tile id="492" type="wall" />
 <tile id="493" type="wall" />
 <tile id="494" type="wall" />
 <tile id="495" type="wall" />
 <tile id="496" type="wall" />
 <tile id="497" type="wall" />
 <tile id="498" type="wall" />
 <tile id="499" type="wall" />
 <tile id="500" type="wall" />
 <tile id="501" type="wall" />
 <tile id="502" type="wall" />
 <tile id="503" type="wall" />
 <tile id="504" type="wall" />
 <tile id="505" type="wall" />
 <tile id="506" type="wall" />
 <tile id="507" type="wall" />
 <tile id="508" type="wall" />
 <tile id="509" type="wall" />
 <tile id="510" type="wall" />
 <tile id="511" type="wall" />
 <tile id="512" type="wall" />
 <tile id="513" type="wall" />
 <tile id="514" type="wall" />
 <tile id="515" type="wall" />
 <tile id="516" type="wall" />
 <tile id="517" type="wall" />
 <tile id="518" type="wall" />
 <tile id="519" type="wall" />
 <tile id="520" type="wall" />
 <tile id="521" type="wall" />
 <tile id="522" type="wall" />
 <tile id="523" type="wall" />
 <tile id="524" type="wall" />
 <tile id="525" type="wall" />
 <tile id="526" type="wall" />
 <tile id="528" type="wall" />
 <tile id="529" type="wall" />
 <tile id="530" type="wall" />
 <tile id="531" type="wall" />
 <tile id="532" type="wall" />
 <tile id="533" type="wall" />
 <tile id="534" type="wall" />
 <tile id="535" type="wall" />
 <tile id="536" type="wall" />
 <tile id="537" type="wall" />
 <tile id="538" type="wall" />
 <tile id="539" type="wall" />
 <tile id="540" type="wall" />
 <tile id="541" type="wall" />
 <tile id="542" type="wall" />
 <tile id="543" type="wall" />
 <tile id="544" type="wall" />
 <tile id="545" type="wall" />
 <tile id="546" type="wall" />
 <tile id="547" type="wall" />
 <tile id="548" type="wall" />
 <tile id="549" type="wall" />
 <tile id="550" type="wall" />
 <tile id="551" type="wall" />
 <tile id="552" type="wall" />
 <tile id="553" type="wall" />
 <tile id="554" type="wall" />
 <tile id="555" type="wall" />
 <tile id="556" type="wall" />
 <tile id="557" type="wall" />
 <tile id="558" type="wall" />
 <tile id="559" type="wall" />
 <tile id="560" type="wall" />
 <tile id="561" type="wall" />
 <tile id="562" type="wall" />
 <tile id="563" type="wall" />
 <tile id="564" type="wall" />
 <tile id="565" type="wall" />
 <tile id="566" type="wall" />
 <tile id="567" type="wall" />
 <tile id="568" type="wall" />
 <tile id="569" type="wall" />
 <tile id="570" type="wall" />
 <tile id="571" type="wall" />
 <tile id="572" type="wall" />
 <tile id="573" type="wall" />
 <tile id="574" type="wall" />
 <tile id="576" type="wall" />
 <tile id="577" type="wall" />
 <tile id="578" type="wall" />
 <tile id="579" type="wall" />
 <tile id="580" type="wall" />
 <tile id="581" type="wall" />
 <tile id="582" type="wall" />
 <tile id="583" type="wall" />
 <tile id="584" type="wall" />
 <tile id="585" type="wall" />
 <tile id="586" type="wall" />
 <tile id="587" type="wall" />
 <tile id="588" type="wall" />
 <tile id="589" type="wall" />
 <tile id="590" type="wall" />
 <tile id="591" type="wall" />
 <tile id="592" type="wall" />
 <tile id="593" type="wall" />
 <tile id="594" type="wall" />
 <tile id="595" type="wall" />
 <tile id="596" type="wall" />
 <tile id="597" type="wall" />
 <tile id="598" type="wall" />
 <tile id="599" type="wall" />
 <tile id="600" type="wall" />
 <tile id="601" type="wall" />
 <tile id="602" type="wall" />
 <tile id="603" type="wall" />
 <tile id="604" type="wall" />
 <tile id="605" type="wall" />
 <tile id="606" type="wall" />
 <tile id="607" type="wall" />
 <tile id="608" type="wall" />
 <tile id="609" type="wall" />
 <tile id="610" type="wall" />
 <tile id="611" type="wall" />
 <tile id="612" type="wall" />
 <tile id="613" type="wall" />
 <tile id="614" type="wall" />
 <tile id="615" type="wall" />
 <tile id="616" type="wall" />
 <tile id="617" type="wall" />
 <tile id="618" type="wall" />
 <tile id="619" type="wall" />
 <tile id="620" type="wall" />
 <tile id="621" type="wall" />
 <tile id="622" type="wall" />
 <tile id="624" type="wall" />
 <tile id="625" type="wall" />
 <tile id="626" type="wall" />
 <tile id="627" type="wall" />
 <tile id="628" type="wall" />
 <tile id="629" type="wall" />
 <tile id="630" type="wall" />
 <tile id="631" type="wall" />
 <tile id="632" type="wall" />
 <tile id="633" type="wall" />
 <tile id="634" type="wall" />
 <tile id="635" type="wall" />
 <tile id="636" type="wall" />
 <tile id="637" type="wall" />
 <tile id="638" type="wall" />
 <tile id="639" type="wall" />
 <tile id="640" type="wall" />
 <tile id="641" type="wall" />
 <tile id="642" type="wall" />
 <tile id="643" type="wall" />
 <tile id="644" type="wall" />
 <tile id="645" type="wall" />
 <tile id="646" type="wall" />
 <tile id="647" type="wall" />
 <tile id="648" type="wall" />
 <tile id="649" type="wall" />
 <tile id="650" type="wall" />
 <tile id="651" type="wall" />
 <tile id="652" type="wall" />
 <tile id="653" type="wall" />
 <tile id="654" type="wall" />
 <tile id="655" type="wall" />
 <tile id="656" type="wall" />
 <tile id="657" type="wall" />
 <tile id="658" type="wall" />
 <tile id="659" type="wall" />
 <tile id="660" type="wall" />
 <tile id="661" type="wall" />
 <tile id="662" type="wall" />
 <tile id="663" type="wall" />
 <tile id="664" type="wall" />
 <tile id="665" type="wall" />
 <tile id="666" type="wall" />
 <tile id="667" type="wall" />
 <tile id="668" type="wall" />
 <tile id="669" type="wall" />
 <tile id="670" type="wall" />
 <tile id="672" type="wall" />
 <tile id="673" type="wall" />
 <tile id="674" type="wall" />
 <tile id="675" type="wall" />
 <tile id="676" type="wall" />
 <tile id="677" type="wall" />
 <tile id="678" type="wall" />
 <tile id="679" type="wall" />
 <tile id="680" type="wall" />
 <tile id="681" type="wall" />
 <tile id="682" type="wall" />
 <tile id="683" type="wall" />
 <tile id="684" type="wall" />
 <tile id="685" type="wall" />
 <tile id="686" type="wall" />
 <tile id="687" type="wall" />
 <tile id="688" type="wall" />
 <tile id="689" type="wall" />
 <tile id="690" type="wall" />
 <tile id="691" type="wall" />
 <tile id="692" type="wall" />
 <tile id="693" type="wall" />
 <tile id="694" type="wall" />
 <tile id="695" type="wall" />
 <tile id="696" type="wall" />
 <tile id="697" type="wall" />
 <tile id="698" type="wall" />
 <tile id="699" type="wall" />
 <tile id="700" type="wall" />
 <tile id="701" type="wall" />
 <tile id="702" type="wall" />
 <tile id="703" type="wall" />
 <tile id="704" type="wall" />
 <tile id="705" type="wall" />
 <tile id="706" type="wall" />
 <tile id="707" type="wall" />
 <tile id="708" type="wall" />
 <tile id="709" type="wall" />
 <tile id="710" type="wall" />
 <tile id="711" type="wall" />
 <tile id="712" type="wall" />
 <tile id="713" type="wall" />
 <tile id="714" type="wall" />
 <tile id="715" type="wall" />
 <tile id="716" type="wall" />
 <tile id="717" type="wall" />
 <tile id="718" type="wall" />
 <tile id="720" type="wall" />
 <tile id="721" type="wall" />
 <tile id="722" type="wall" />
 <tile id="723" type="wall" />
 <tile id="724" type="wall" />
 <tile id="725" type="wall" />
 <tile id="726" type="wall" />
 <tile id="727" type="wall" />
 <tile id="728" type="wall" />
 <tile id="729" type="wall" />
 <tile id="730" type="wall" />
 <tile id="731" type="wall" />
 <tile id="732" type="wall" />
 <tile id="733" type="wall" />
 <tile id="734" type="wall" />
 <tile id="735" type="wall" />
 <tile id="736" type="wall" />
 <tile id="737" type="wall" />
 <tile id="738" type="wall" />
 <tile id="739" type="wall" />
 <tile id="740" type="wall" />
 <tile id="741" type="wall" />
 <tile id="742" type="wall" />
 <tile id="743" type="wall" />
 <tile id="744" type="wall" />
 <tile id="745" type="wall" />
 <tile id="746" type="wall" />
 <tile id="747" type="wall" />
 <tile id="748" type="wall" />
 <tile id="749" type="wall" />
 <tile id="750" type="wall" />
 <tile id="751" type="wall" />
 <tile id="752" type="wall" />
 <tile id="753" type="wall" />
 <tile id="754" type="wall" />
 <tile id="755" type="wall" />
 <tile id="756" type="wall" />
 <tile id="757" type="wall" />
 <tile id="758" type="wall" />
 <tile id="759" type="wall" />
 <tile id="760" type="wall" />
 <tile id="761" type="wall" />
 <tile id="762" type="wall" />
 <tile id="763" type="wall" />
 <tile id="764" type="wall" />
 <tile id="765" type="wall" />
 <tile id="766" type="wall" />
 <tile id="960" type="low">
  <animation>
   <frame tileid="960" duration="280" />
   <frame tileid="1008" duration="280" />
   <frame tileid="1056" duration="280" />
   <frame tileid="1104" duration="280" />
  </animation>
 </tile>
 <tile id="961" type="low">
  <animation>
   <frame tileid="961" duration="280" />
   <frame tileid="1009" duration="280" />
   <frame tileid="1057" duration="280" />
   <frame tileid="1105" duration="280" />
  </animation>
 </tile>
 <tile id="962" type="low">
  <animation>
   <frame tileid="962" duration="280" />
   <frame tileid="1010" duration="280" />
   <frame tileid="1058" duration="280" />
   <frame tileid="1106" duration="280" />
  </animation>
 </tile>
 <tile id="963" type="low">
  <animation>
   <frame tileid="963" duration="280" />
   <frame tileid="1011" duration="280" />
   <frame tileid="1059" duration="280" />
   <frame tileid="1107" duration="280" />
  </animation>
 </tile>
 <tile id="964" type="low">
  <animation>
   <frame tileid="964" duration="280" />
   <frame tileid="1012" duration="280" />
   <frame tileid="1060" duration="280" />
   <frame tileid="1108" duration="280" />
  </animation>
 </tile>
 <tile id="965" type="low">
  <animation>
   <frame tileid="965" duration="280" />
   <frame tileid="1013" duration="280" />
   <frame tileid="1061" duration="280" />
   <frame tileid="1109" duration="280" />
  </animation>
 </tile>
 <tile id="966" type="low">
  <animation>
   <frame tileid="966" duration="280" />
   <frame tileid="1014" duration="280" />
   <frame tileid="1062" duration="280" />
   <frame tileid="1110" duration="280" />
  </animation>
 </tile>
 <tile id="967" type="low">
  <animation>
   <frame tileid="967" duration="280" />
   <frame tileid="1015" duration="280" />
   <frame tileid="1063" duration="280" />
   <frame tileid="1111" duration="280" />
  </animation>
 </tile>
 <tile id="968" type="low">
  <animation>
   <frame tileid="968" duration="280" />
   <frame tileid="1016" duration="280" />
   <frame tileid="1064" duration="280" />
   <frame tileid="1112" duration="280" />
  </animation>
 </tile>
 <tile id="969" type="low">
  <animation>
   <frame tileid="969" duration="280" />
   <frame tileid="1017" duration="280" />
   <frame tileid="1065" duration="280" />
   <frame tileid="1113" duration="280" />
  </animation>
 </tile>
 <tile id="970" type="low">
  <animation>
   <frame tileid="970" duration="280" />
   <frame tileid="1018" duration="280" />
   <frame tileid="1066" duration="280" />
   <frame tileid="1114" duration="280" />
  </animation>
 </tile>
 <tile id="971" type="low">
  <animation>
   <frame tileid="971" duration="280" />
   <frame tileid="1019" duration="280" />
   <frame tileid="1067" duration="280" />
   <frame tileid="1115" duration="280" />
  </animation>
 </tile>
 <tile id="972" type="low">
  <animation>
   <frame tileid="972" duration="280" />
   <frame tileid="1020" duration="280" />
   <frame tileid="1068" duration="280" />
   <frame tileid="1116" duration="280" />
  </animation>
 </tile>
 <tile id="973" type="low">
  <animation>
   <frame tileid="973" duration="280" />
   <frame tileid="1021" duration="280" />
   <frame tileid="1069" duration="280" />
   <frame tileid="1117" duration="280" />
  </animation>
 </tile>
 <tile id="974" type="low">
  <animation>
   <frame tileid="974" duration="280" />
   <frame tileid="1022" duration="280" />
   <frame tileid="1070" duration="280" />
   <frame tileid="1118" duration="280" />
  </animation>
 </tile>
 <tile id="975" type="low">
  <animation>
   <frame tileid="975" duration="280" />
   <frame tileid="1023" duration="280" />
   <frame tileid="1071" duration="280" />
   <frame tileid="1119" duration="280" />
  </animation>
 </tile>
 <tile id="976" type="low">
  <animation>
   <frame tileid="976" duration="280" />
   <frame tileid="1024" duration="280" />
   <frame tileid="1072" duration="280" />
   <frame tileid="1120" duration="280" />
  </animation>
 </tile>
 <tile id="977" type="low">
  <animation>
   <frame tileid="977" duration="280" />
   <frame tileid="1025" duration="280" />
   <frame tileid="1073" duration="280" />
   <frame tileid="1121" duration="280" />
  </animation>
 </tile>
 <tile id="978" type="low">
  <animation>
   <frame tileid="978" duration="280" />
   <frame tileid="1026" duration="280" />
   <frame tileid="1074" duration="280" />
   <frame tileid="1122" duration="280" />
  </animation>
 </tile>
 <tile id="979" type="low">
  <animation>
   <frame tileid="979" duration="280" />
   <frame tileid="1027" duration="280" />
   <frame tileid="1075" duration="280" />
   <frame tileid="1123" duration="280" />
  </animation>
 </tile>
 <tile id="980" type="low">
  <animation>
   <frame tileid="980" duration="280" />
   <frame tileid="1028" duration="280" />
   <frame tileid="1076" duration="280" />
   <frame tileid="1124" duration="280" />
  </animation>
 </tile>
 <tile id="981" type="low">
  <animation>
   <frame tileid="981" duration="280" />
   <frame tileid="1029" duration="280" />
   <frame tileid="1077" duration="280" />
   <frame tileid="1125" duration="280" />
  </animation>
 </tile>
 <tile id="982" type="low">
  <animation>
   <frame tileid="982" duration="280" />
   <frame tileid="1030" duration="280" />
   <frame tileid="1078" duration="280" />
   <frame tileid="1126" duration="280" />
  </animation>
 </tile>
 <tile id="983" type="low">
  <animation>
   <frame tileid="983" duration="280" />
   <frame tileid="1031" duration="280" />
   <frame tileid="1079" duration="280" />
   <frame tileid="1127" duration="280" />
  </animation>
 </tile>
 <tile id="984" type="low">
  <animation>
   <frame tileid="984" duration="280" />
   <frame tileid="1032" duration="280" />
   <frame tileid="1080" duration="280" />
   <frame tileid="1128" duration="280" />
  </animation>
 </tile>
 <tile id="985" type="low">
  <animation>
   <frame tileid="985" duration="280" />
   <frame tileid="1033" duration="280" />
   <frame tileid="1081" duration="280" />
   <frame tileid="1129" duration="280" />
  </animation>
 </tile>
 <tile id="986" type="low">
  <animation>
   <frame tileid="986" duration="280" />
   <frame tileid="1034" duration="280" />
   <frame tileid="1082" duration="280" />
   <frame tileid="1130" duration="280" />
  </animation>
 </tile>
 <tile id="987" type="low">
  <animation>
   <frame tileid="987" duration="280" />
   <frame tileid="1035" duration="280" />
   <frame tileid="1083" duration="280" />
   <frame tileid="1131" duration="280" />
  </animation>
 </tile>
 <tile id="988" type="low">
  <animation>
   <frame tileid="988" duration="280" />
   <frame tileid="1036" duration="280" />
   <frame tileid="1084" duration="280" />
   <frame tileid="1132" duration="280" />
  </animation>
 </tile>
 <tile id="989" type="low">
  <animation>
   <frame tileid="989" duration="280" />
   <frame tileid="1037" duration="280" />
   <frame tileid="1085" duration="280" />
   <frame tileid="1133" duration="280" />
  </animation>
 </tile>
 <tile id="990" type="low">
  <animation>
   <frame tileid="990" duration="280" />
   <frame tileid="1038" duration="280" />
   <frame tileid="1086" duration="280" />
   <frame tileid="1134" duration="280" />
  </animation>
 </tile>
 <tile id="991" type="low">
  <animation>
   <frame tileid="991" duration="280" />
   <frame tileid="1039" duration="280" />
   <frame tileid="1087" duration="280" />
   <frame tileid="1135" duration="280" />
  </animation>
 </tile>
 <tile id="992" type="low">
  <animation>
   <frame tileid="992" duration="280" />
   <frame tileid="1040" duration="280" />
   <frame tileid="1088" duration="280" />
   <frame tileid="1136" duration="280" />
  </animation>
 </tile>
 <tile id="993" type="low">
  <animation>
   <frame tileid="993" duration="280" />
   <frame tileid="1041" duration="280" />
   <frame tileid="1089" duration="280" />
   <frame tileid="1137" duration="280" />
  </animation>
 </tile>
 <tile id="994" type="low">
  <animation>
   <frame tileid="994" duration="280" />
   <frame tileid="1042" duration="280" />
   <frame tileid="1090" duration="280" />
   <frame tileid="1138" duration="280" />
  </animation>
 </tile>
 <tile id="995" type="low">
  <animation>
   <frame tileid="995" duration="280" />
   <frame tileid="1043" duration="280" />
   <frame tileid="1091" duration="280" />
   <frame tileid="1139" duration="280" />
  </animation>
 </tile>
 <tile id="996" type="low">
  <animation>
   <frame tileid="996" duration="280" />
   <frame tileid="1044" duration="280" />
   <frame tileid="1092" duration="280" />
   <frame tileid="1140" duration="280" />
  </animation>
 </tile>
 <tile id="997" type="low">
  <animation>
   <frame tileid="997" duration="280" />
   <frame tileid="1045" duration="280" />
   <frame tileid="1093" duration="280" />
   <frame tileid="1141" duration="280" />
  </animation>
 </tile>
 <tile id="998" type="low">
  <animation>
   <frame tileid="998" duration="280" />
   <frame tileid="1046" duration="280" />
   <frame tileid="1094" duration="280" />
   <frame tileid="1142" duration="280" />
  </animation>
 </tile>
 <tile id="999" type="low">
  <animation>
   <frame tileid="999" duration="280" />
   <frame tileid="1047" duration="280" />
   <frame tileid="1095" duration="280" />
   <frame tileid="1143" duration="280" />
  </animation>
 </tile>
 <tile id="1000" type="low">
  <animation>
   <frame tileid="1000" duration="280" />
   <frame tileid="1048" duration="280" />
   <frame tileid="1096" duration="280" />
   <frame tileid="1144" duration="280" />
  </animation>
 </tile>
 <tile id="1001" type="low">
  <animation>
   <frame tileid="1001" duration="280" />
   <frame tileid="1049" duration="280" />
   <frame tileid="1097" duration="280" />
   <frame tileid="1145" duration="280" />
  </animation>
 </tile>
 <tile id="1002" type="low">
  <animation>
   <frame tileid="1002" duration="280" />
   <frame tileid="1050" duration="280" />
   <frame tileid="1098" duration="280" />
   <frame tileid="1146" duration="280" />
  </animation>
 </tile>
 <tile id="1003" type="low">
  <animation>
   <frame tileid="1003" duration="280" />
   <frame tileid="1051" duration="280" />
   <frame tileid="1099" duration="280" />
   <frame tileid="1147" duration="280" />
  </animation>
 </tile>
 <tile id="1004" type="low">
  <animation>
   <frame tileid="1004" duration="280" />
   <frame tileid="1052" duration="280" />
   <frame tileid="1100" duration="280" />
   <frame tileid="1148" duration="280" />
  </animation>
 </tile>
 <tile id="1005" type="low">
  <animation>
   <frame tileid="1005" duration="280" />
   <frame tileid="1053" duration="280" />
   <frame tileid="1101" duration="280" />
   <frame tileid="1149" duration="280" />
  </animation>
 </tile>
 <tile id="1006" type="low">
  <animation>
   <frame tileid="1006" duration="280" />
   <frame tileid="1054" duration="280" />
   <frame tileid="1102" duration="280" />
   <frame tileid="1150" duration="280" />
  </animation>
 </tile>
 <tile id="1008" type="low" />
 <tile id="1009" type="low" />
 <tile id="1010" type="low" />
 <tile id="1011" type="low" />
 <tile id="1012" type="low" />
 <tile id="1013" type="low" />
 <tile id="1014" type="low" />
 <tile id="1015" type="low" />
 <tile id="1016" type="low" />
 <tile id="1017" type="low" />
 <tile id="1018" type="low" />
 <tile id="1019" type="low" />
 <tile id="1020" type="low" />
 <tile id="1021" type="low" />
 <tile id="1022" type="low" />
 <tile id="1023" type="low" />
 <tile id="1024" type="low" />
 <tile id="1025" type="low" />
 <tile id="1026" type="low" />
 <tile id="1027" type="low" />
 <tile id="1028" type="low" />
 <tile id="1029" type="low" />
 <tile id="1030" type="low" />
 <tile id="1031" type="low" />
 <tile id="1032" type="low" />
 <tile id="1033" type="low" />
 <tile id="1034" type="low" />
 <tile id="1035" type="low" />
 <tile id="1036" type="low" />
 <tile id="1037" type="low" />
 <tile id="1038" type="low" />
 <tile id="1039" type="low" />
 <tile id="1040" type="low" />
 <tile id="1041" type="low" />
 <tile id="1042" type="low" />
 <tile id="1043" type="low" />
 <tile id="1044" type="low" />
 <tile id="1045" type="low" />
 <tile id="1046" type="low" />
 <tile id="1047" type="low" />
 <tile id="1048" type="low" />
 <tile id="1049" type="low" />
 <tile id="1050" type="low" />
 <tile id="1051" type="low" />
 <tile id="1052" type="low" />
 <tile id="1053" type="low" />
 <tile id="1054" type="low" />
 <tile id="1056" type="low" />
 <tile id="1057" type="low" />
 <tile id="1058" type="low" />
 <tile id="1059" type="low" />
 <tile id="1060" type="low" />
 <tile id="1061" type="low" />
 <tile id="1062" type="low" />
 <tile id="1063" type="low" />
 <tile id="1064" type="low" />
 <tile id="1065" type="low" />
 <tile id="1066" type="low" />
 <tile id="1067" type="low" />
 <tile id="1068" type="low" />
 <tile id="1069" type="low" />
 <tile id="1070" type="low" />
 <tile id="1071" type="low" />
 <tile id="1072" type="low" />
 <tile id="1073" type="low" />
 <tile id="1074" type="low" />
 <tile id="1075" type="low" />
 <tile id="1076" type="low" />
 <tile id="1077" type="low" />
 <tile id="1078" type="low" />
 <tile id="1079" type="low" />
 <tile id="1080" type="low" />
 <tile id="1081" type="low" />
 <tile id="1082" type="low" />
 <tile id="1083" type="low" />
 <tile id="1084" type="low" />
 <tile id="1085" type="low" />
 <tile id="1086" type="low" />
 <tile id="1087" type="low" />
 <tile id="1088" type="low" />
 <tile id="1089" type="low" />
 <tile id="1090" type="low" />
 <tile id="1091" type="low" />
 <tile id="1092" type="low" />
 <tile id="1093" type="low" />
 <tile id="1094" type="low" />
 <tile id="1095" type="low" />
 <tile id="1096" type="low" />
 <tile id="1097" type="low" />
 <tile id="1098" type="low" />
 <tile id="1099" type="low" />
 <tile id="1100" type="low" />
 <tile id="1101" type="low" />
 <tile id="1102" type="low" />
 <tile id="1104" type="low" />
 <tile id="1105" type="low" />
 <tile id="1106" type="low" />
 <tile id="1107" type="low" />
 <tile id="1108" type="low" />
 <tile id="1109" type="low" />
 <tile id="1110" type="low" />
 <tile id="1111" type="low" />
 <tile id="1112" type="low" />
 <tile id="1113" type="low" />
 <tile id="1114" type="low" />
 <tile id="1115" type="low" />
 <tile id="1116" type="low" />
 <tile id="1117" type="low" />
 <tile id="1118" type="low" />
 <tile id="1119" type="low" />
 <tile id="1120" type="low" />
 <tile id="1121" type="low" />
 <tile id="1122" type="low" />
 <tile id="1123" type="low" />
 <tile id="1124" type="low" />
 <tile id="1125" type="low" />
 <tile id="1126" type="low" />
 <tile id="1127" type="low" />
 <tile id="1128" type="low" />
 <tile id="1129" type="low" />
 <tile id="1130" type="low" />
 <tile id="1131" type="low" />
 <tile id="1132" type="low" />
 <tile id="1133" type="low" />
 <tile id="1134" type="low" />
 <tile id="1135" type="low" />
 <tile id="1136" type="low" />
 <tile id="1137" type="low" />
 <tile id="1138" type="low" />
 <tile id="1139" type="low" />
 <tile id="1140" type="low" />
 <tile id="1141" type="low" />
 <tile id="1142" type="low" />
 <tile id="1143" type="low" />
 <tile id="1144" type="low" />
 <tile id="1145" type="low" />
 <tile id="1146" type="low" />
 <tile id="1147" type="low" />
 <tile id="1148" type="low" />
 <tile id="1149" type="low" />
 <tile id="1150" type="low" />
 <tile id="1168" type="low">
  <animation>
   <frame tileid="1168" duration="280" />
   <frame tileid="1216" duration="280" />
   <frame tileid="1264" duration="280" />
   <frame tileid="1312" duration="280" />
  </animation>
 </tile>
 <tile id="1169" type="low">
  <animation>
   <frame tileid="1169" duration="280" />
   <frame tileid="1217" duration="280" />
   <frame tileid="1265" duration="280" />
   <frame tileid="1313" duration="280" />
  </animation>
 </tile>
 <tile id="1170" type="low">
  <animation>
   <frame tileid="1170" duration="280" />
   <frame tileid="1218" duration="280" />
   <frame tileid="1266" duration="280" />
   <frame tileid="1314" duration="280" />
  </animation>
 </tile>
 <tile id="1171" type="low">
  <animation>
   <frame tileid="1171" duration="280" />
   <frame tileid="1219" duration="280" />
   <frame tileid="1267" duration="280" />
   <frame tileid="1315" duration="280" />
  </animation>
 </tile>
 <tile id="1172" type="low">
  <animation>
   <frame tileid="1172" duration="280" />
   <frame tileid="1220" duration="280" />
   <frame tileid="1268" duration="280" />
   <frame tileid="1316" duration="280" />
  </animation>
 </tile>
 <tile id="1173" type="low">
  <animation>
   <frame tileid="1173" duration="280" />
   <frame tileid="1221" duration="280" />
   <frame tileid="1269" duration="280" />
   <frame tileid="1317" duration="280" />
  </animation>
 </tile>
 <tile id="1174" type="low">
  <animation>
   <frame tileid="1174" duration="280" />
   <frame tileid="1222" duration="280" />
   <frame tileid="1270" duration="280" />
   <frame tileid="1318" duration="280" />
  </animation>
 </tile>
 <tile id="1175" type="low">
  <animation>
   <frame tileid="1175" duration="280" />
   <frame tileid="1223" duration="280" />
   <frame tileid="1271" duration="280" />
   <frame tileid="1319" duration="280" />
  </animation>
 </tile>
 <tile id="1176" type="wall" />
 <tile id="1177" type="wall" />
 <tile id="1178" type="wall" />
 <tile id="1179" type="wall" />
 <tile id="1180" type="wall" />
 <tile id="1181" type="wall" />
 <tile id="1182" type="wall" />
 <tile id="1183" type="wall" />
 <tile id="1216" type="low" />
 <tile id="1217" type="low" />
 <tile id="1218" type="low" />
 <tile id="1219" type="low" />
 <tile id="1220" type="low" />
 <tile id="1221" type="low" />
 <tile id="1222" type="low" />
 <tile id="1223" type="low" />
 <tile id="1224" type="wall" />
 <tile id="1225" type="wall" />
 <tile id="1226" type="wall" />
 <tile id="1227" type="wall" />
 <tile id="1228" type="wall" />
 <tile id="1229" type="wall" />
 <tile id="1230" type="wall" />
 <tile id="1231" type="wall" />
 <tile id="1264" type="low" />
 <tile id="1265" type="low" />
 <tile id="1266" type="low" />
 <tile id="1267" type="low" />
 <tile id="1268" type="low" />
 <tile id="1269" type="low" />
 <tile id="1270" type="low" />
 <tile id="1271" type="low" />
 <tile id="1272" type="wall" />
 <tile id="1273" type="wall" />
 <tile id="1274" type="wall" />
 <tile id="1275" type="wall" />
 <tile id="1276" type="wall" />
 <tile id="1277" type="wall" />
 <tile id="1278" type="wall" />
 <tile id="1279" type="wall" />
 <tile id="1312" type="low" />
 <tile id="1313" type="low" />
 <tile id="1314" type="low" />
 <tile id="1315" type="low" />
 <tile id="1316" type="low" />
 <tile id="1317" type="low" />
 <tile id="1318" type="low" />
 <tile id="1319" type="low" />
 <tile id="1320" type="wall" />
 <tile id="1321" type="wall" />
 <tile id="1322" type="wall" />
 <tile id="1323" type="wall" />
 <tile id="1324" type="wall" />
 <tile id="1325" type="wall" />
 <tile id="1326" type="wall" />
 <tile id="1327" type="wall" />
</tileset>
