//! Reads the Tiled editor's `.tmx` (XML) and `.tmj` (JSON). Each tile id is a symbol, and 0 is an empty tile.

use std::io::Read;

use base64::Engine;
use serde::Deserialize;

use super::classify::find_endpoint_role;
use super::context::{Context, Part};
use super::source_text::parse_integers;
use super::symbol_grid::{LayoutKind, SymbolGrid};
use super::table::TableBuilder;
use super::xml::{XmlEvent, visit_events};
use crate::format::{ParseError, ParseWarning, SymbolRole, UnsupportedFormat};
use crate::maze::Grid;
use crate::{Error, Result};

const FORMAT: &str = "Tiled";
/// The high bits of a tile id flip and rotate the tile.
const TILE_ID_MASK: u32 = 0x0fff_ffff;
const WALL_LAYER_WORDS: [&str; 6] = ["colli", "wall", "obstacle", "block", "solid", "maze"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Map {
    orientation: String,
    infinite: bool,
    tilewidth: f64,
    tileheight: f64,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    name: String,
    width: u32,
    height: u32,
    encoding: String,
    compression: String,
    /// The tile ids as text: a JSON array, CSV or base64.
    data: Option<Box<serde_json::value::RawValue>>,
    #[serde(skip)]
    xml_data: String,
    objects: Vec<Object>,
    /// The children of a group.
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    name: String,
    x: f64,
    y: f64,
    /// A tile object is positioned by its bottom left corner.
    gid: Option<u32>,
}

/// Returns `None` if `text` is not a Tiled map.
pub fn parse(text: &str, context: &mut Context) -> Result<Option<SymbolGrid>> {
    let map = match text.trim_start().as_bytes() {
        [b'<', ..] if text.contains("<map ") && text.contains("tilewidth=") => parse_xml(text)?,
        [b'{', ..] if text.contains("\"tilewidth\"") && text.contains("\"layers\"") => {
            serde_json::from_str(text).map_err(to_damaged)?
        }
        _ => return Ok(None),
    };
    if map.infinite || matches!(&*map.orientation, "hexagonal" | "staggered") {
        return Err(ParseError::Unsupported(UnsupportedFormat::TiledVariant).into());
    }
    let mut layers = Vec::new();
    flatten_groups(&map.layers, &mut layers);
    let objects: Vec<&Object> = layers.iter().flat_map(|layer| &layer.objects).collect();
    layers.retain(|layer| layer.data.is_some() || !layer.xml_data.is_empty());

    let has_wall_layer = layers.iter().any(|layer| layer.has_wall_name());
    let to_part = |(index, layer): (usize, &&Layer)| Part {
        name: if layer.name.is_empty() { format!("layer {}", index + 1) } else { layer.name.clone() },
        // The bottom layer is usually the ground, and obstacles are directly above it.
        score: if has_wall_layer { layer.has_wall_name().into() } else { 1 + usize::from(index == 1) },
        lines: None,
    };
    let layer = layers[context.choose_part(layers.iter().enumerate().map(to_part).collect())?];
    let mut symbol_grid = layer.decode()?;
    context.set_excerpt_from_grid(&symbol_grid);
    assign_roles(&mut symbol_grid, layer.has_wall_name(), context);

    for object in objects {
        let y = object.y / map.tileheight - f64::from(u8::from(object.gid.is_some()));
        let pair = [(object.x / map.tilewidth) as u32, y as u32];
        let declared = &mut symbol_grid.declared_endpoints;
        match find_endpoint_role(&object.name.to_lowercase()) {
            Some(SymbolRole::Start) => declared.start = declared.start.or(Some(pair)),
            Some(_) => declared.exits.push(pair),
            None => {}
        }
    }
    Ok(Some(symbol_grid))
}

/// In a layer with empty tiles, every other tile is a wall. The roles in a full layer are inferred later.
fn assign_roles(symbol_grid: &mut SymbolGrid, is_wall_layer: bool, context: &mut Context) {
    symbol_grid.is_complete = true;
    if symbol_grid.symbols.iter().any(|symbol| symbol.text == "0") {
        symbol_grid.kind = LayoutKind::Assigned;
        let tiles = symbol_grid.symbols.iter_mut().filter(|symbol| symbol.is_in_text() && symbol.text != "0");
        tiles.for_each(|symbol| symbol.role = SymbolRole::Wall);
        context.add_alternative("Empty tiles are walls", |options| options.wall = Some(vec!["0".into()]));
    }
    let is_settled = context.options.wall.is_some() || !context.options.roles.is_empty();
    if !(is_settled || is_wall_layer && symbol_grid.kind == LayoutKind::Assigned) {
        context.ambiguities.push(ParseWarning::BlockingTilesUnknown);
    }
}

fn flatten_groups<'m>(layers: &'m [Layer], flat: &mut Vec<&'m Layer>) {
    for layer in layers {
        flat.push(layer);
        flatten_groups(&layer.layers, flat);
    }
}

fn parse_xml(text: &str) -> Result<Map> {
    let (mut map, mut is_in_data) = (Map::default(), false);
    visit_events(text, FORMAT, |event| {
        match (event, map.layers.last_mut()) {
            (XmlEvent::Start("map", attributes), _) => {
                map.orientation = attributes.get("orientation").unwrap_or_default();
                map.infinite = attributes.parse("infinite") == Some(1);
                map.tilewidth = attributes.parse("tilewidth").unwrap_or(1.0);
                map.tileheight = attributes.parse("tileheight").unwrap_or(1.0);
            }
            (XmlEvent::Start("layer" | "objectgroup", attributes), _) => map.layers.push(Layer {
                name: attributes.get("name").unwrap_or_default(),
                width: attributes.parse("width").unwrap_or(0),
                height: attributes.parse("height").unwrap_or(0),
                ..Layer::default()
            }),
            (XmlEvent::Start("data", attributes), Some(layer)) => {
                layer.encoding = attributes.get("encoding").unwrap_or_default();
                layer.compression = attributes.get("compression").unwrap_or_default();
                is_in_data = true;
            }
            (XmlEvent::Start("tile", attributes), Some(layer)) if is_in_data => {
                layer.xml_data += &format!("{},", attributes.parse("gid").unwrap_or(0_u32));
            }
            (XmlEvent::Text(content), Some(layer)) if is_in_data => layer.xml_data += content,
            (XmlEvent::End("data"), _) => is_in_data = false,
            (XmlEvent::Start("object", attributes), Some(layer)) => layer.objects.push(Object {
                name: attributes.get("name").unwrap_or_default(),
                x: attributes.parse("x").unwrap_or(0.0),
                y: attributes.parse("y").unwrap_or(0.0),
                gid: attributes.parse("gid"),
            }),
            _ => {}
        }
        Ok(())
    })?;
    Ok(map)
}

impl Layer {
    fn has_wall_name(&self) -> bool {
        WALL_LAYER_WORDS.iter().any(|word| self.name.to_lowercase().contains(word))
    }

    /// Checks the layer's size, then decodes no more than its tiles and one extra.
    fn decode(&self) -> Result<SymbolGrid> {
        Grid::check_size(self.width.into(), self.height.into())?;
        let data = self.data.as_ref().map_or(&*self.xml_data, |raw| raw.get());
        if self.encoding != "base64" {
            return self.build_grid(parse_integers(data).map(Ok));
        }
        // JSON may escape `/`.
        let digits: Vec<u8> = data.bytes().filter(|byte| !b" \t\r\n\"\\".contains(byte)).collect();
        let bytes = base64::engine::general_purpose::STANDARD.decode(digits).map_err(to_damaged)?;
        let reader: Box<dyn Read> = match &*self.compression {
            "" => Box::new(&bytes[..]),
            "zlib" => Box::new(flate2::read::ZlibDecoder::new(&bytes[..])),
            "gzip" => Box::new(flate2::read::GzDecoder::new(&bytes[..])),
            _ => return Err(ParseError::Unsupported(UnsupportedFormat::TiledVariant).into()),
        };
        let mut reader = std::io::BufReader::new(reader);
        self.build_grid(std::iter::from_fn(|| {
            let mut id = [0; 4];
            match reader.read_exact(&mut id) {
                Err(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => None,
                result => Some(result.map(|()| u32::from_le_bytes(id)).map_err(to_damaged)),
            }
        }))
    }

    fn build_grid(&self, mut ids: impl Iterator<Item = Result<u32>>) -> Result<SymbolGrid> {
        let to_size_error = || {
            to_damaged(format!("layer “{}” does not have {} × {} tiles", self.name, self.width, self.height))
        };
        let mut builder = TableBuilder::new()?;
        for _ in 0..self.height {
            for _ in 0..self.width {
                builder.push_tile_id(ids.next().ok_or_else(to_size_error)?? & TILE_ID_MASK);
            }
            builder.end_row()?;
        }
        match ids.next().transpose()? {
            Some(_) => Err(to_size_error()),
            None => Ok(builder.finish()?.symbol_grid),
        }
    }
}

fn to_damaged(detail: impl ToString) -> Error {
    ParseError::Damaged { format: FORMAT, detail: detail.to_string() }.into()
}
