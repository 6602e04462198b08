// A Tiled extension, which Tiled runs as it starts. It loads each map that maps.json lists, saves it beside the
// original with its tile layers as arrays, and writes each map's error, or "", to errors.json.
const format = tiled.mapFormat("json");

function resave(file) {
    try {
        const map = format.read(file);
        map.layerDataFormat = TileMap.CSV;
        return format.write(map, file + ".resaved") || "";
    } catch (error) {
        return error.message;
    }
}

const maps = JSON.parse(new TextFile("maps.json", TextFile.ReadOnly).readAll());
const errors = new TextFile("errors.json", TextFile.WriteOnly);
errors.write(JSON.stringify(maps.map(resave)));
errors.commit();
