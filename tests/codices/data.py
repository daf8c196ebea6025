"""Small made-up game data."""

import io
import zipfile

from listbuilder.codices import models


def system(name="Skirmish 2nd Edition", system_id="game"):
    return f"""<gameSystem id="{system_id}" name="{name}" revision="1" battleScribeVersion="2.03">
      <costTypes><costType id="pts" name="pts"/></costTypes>
      <categoryEntries><categoryEntry id="line" name="Line"/></categoryEntries>
      <forceEntries><forceEntry id="host" name="Host"><categoryLinks>
        <categoryLink id="slot" targetId="line"><constraints>
          <constraint id="least" type="min" value="2" field="selections" scope="parent"/>
          <constraint id="most" type="max" value="6" field="selections" scope="parent"/>
        </constraints></categoryLink>
      </categoryLinks></forceEntry></forceEntries>
    </gameSystem>""".encode()


def catalogue(name="Wardens", price=35, unit="Pikes", inside="", extra="", system_id="game"):
    return f"""<catalogue id="{name}" name="{name}" gameSystemId="{system_id}" revision="1"
        battleScribeVersion="2.03">
      <selectionEntries><selectionEntry id="{name}-unit" name="{unit}" type="unit">
        <categoryLinks><categoryLink id="role" targetId="line" primary="true"/></categoryLinks>
        <costs><cost typeId="pts" value="{price}"/></costs>
        <profiles><profile id="stats" name="Pikeman" typeName="Soldier"><characteristics>
          <characteristic name="Reach">3 yards</characteristic>
        </characteristics></profile></profiles>
        {inside}
      </selectionEntry></selectionEntries>
      {extra}
    </catalogue>""".encode()


def game(**catalogue_options):
    return [("game.gst", system()), ("wardens.cat", catalogue(**catalogue_options))]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files:
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def everything_stored():
    tables = "GameSystem Revision SourceFile RevisionFile Faction CodexEntry ForceChart Slot"
    return {name: list(getattr(models, name).objects.values_list()) for name in tables.split()}


def on_offer():
    return {faction.name: faction.revision for faction in models.Faction.objects.current()}
