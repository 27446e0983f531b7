#include "physics/io/scene_schema.h"

#include "physics/io/scene_file.h"
#include "physics/io/setting.h"
#include "physics/property/magnitudes.h"
#include "physics/scene/key_survey.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace polhode {
namespace {

using Schema = nlohmann::json;

/// Text may stand for any number, as in "35 g".
Schema numberSchema(const Range& range, bool whole = false) {
    Schema schema{{"type", Schema::array({whole ? "integer" : "number", "string"})}};
    if (range.low > -infinity) {
        schema["minimum"] = range.low;
    }
    if (range.high < infinity) {
        schema["maximum"] = range.high;
    }
    return schema;
}

Schema listSchema(const Schema& item) {
    return {{"type", "array"}, {"items", item}};
}

Schema tupleSchema(const Schema& item, int size) {
    return {{"type", "array"}, {"items", item}, {"minItems", size}, {"maxItems", size}};
}

Schema eitherSchema(const Schema& first, const Schema& second) {
    return {{"anyOf", Schema::array({first, second})}};
}

Schema schemaOfKind(const Property& row) {
    Schema number = numberSchema(simulatedRange(row), row.isWhole || row.kind == Kind::Integer);
    Schema text{{"type", "string"}};
    const Schema node = numberSchema(notNegative, true);
    const auto child = [&] { return Schema{{"$ref", "#/$defs/" + groupOf(row).name}}; };
    switch (row.kind) {
    case Kind::Flag:
        return {{"type", "boolean"}};
    case Kind::Integer:
    case Kind::Number:
        return number;
    case Kind::Text:
    case Kind::Reference:
        return text;
    case Kind::Color:
        return eitherSchema({{"type", "string"}, {"pattern", "^#[0-9a-fA-F]{6}$"}},
                            tupleSchema(numberSchema(zeroToOne), 3));
    case Kind::Pair:
    case Kind::UprightPair:
        return tupleSchema(number, 2);
    case Kind::Vector:
        return tupleSchema(number, 3);
    case Kind::Rotation:
        return tupleSchema(numberSchema({}), 4);
    case Kind::Tensor:
        return eitherSchema(tupleSchema(number, 3), tupleSchema(tupleSchema(number, 3), 3));
    case Kind::Pairs:
        return listSchema(tupleSchema(number, 2));
    case Kind::Points:
        return listSchema(tupleSchema(number, 3));
    case Kind::Channels:
        return listSchema(text);
    case Kind::Indices:
        return listSchema(node);
    case Kind::IndexPairs:
        return listSchema(tupleSchema(node, 2));
    case Kind::Choice:
        return {{"enum", row.choices}};
    case Kind::Group:
        return child();
    case Kind::List:
        return listSchema(child());
    }
    return true;
}

Schema schemaOfRow(const Property& row) {
    Schema schema = schemaOfKind(row);
    if (row.mostItems != Property().mostItems) {
        schema["maxItems"] = row.mostItems;
    }
    if (row.optional) {
        schema = eitherSchema(schema, {{"type", "null"}});
    }
    const std::string_view unit = siSymbol(row.dimension);
    schema["title"] = row.label;
    schema["description"] =
        unit.empty() ? std::string(row.sentence) : fmt::format("{} In {}.", row.sentence, unit);
    if (hasWritableDefault(row)) {
        schema["default"] = Schema::parse(formatValue({}, row.initial));
    }
    return schema;
}

Schema schemaOfForm(const KeyForm& form) {
    Schema schema{{"type", "object"}, {"additionalProperties", false}};
    for (const Property* row : form.rows) {
        Schema& key = schema["properties"][row->key];
        key = key.is_null() ? schemaOfRow(*row) : eitherSchema(key, schemaOfRow(*row));
        if (form.isRequired(row->key)) {
            schema["required"].push_back(row->key);
        }
    }
    return schema;
}

/// Uses the schema's `if` and `then`, so that an editor reports errors only against the chosen
/// type.
Schema schemaOfGroup(const KeyGroup& group) {
    if (group.forms.size() == 1) {
        return schemaOfForm(group.forms[0]);
    }
    const Schema typeKey = Schema::array({"type"});
    Schema schema{{"type", "object"}, {"required", typeKey}};
    for (const KeyForm& form : group.forms) {
        schema["properties"]["type"]["enum"].push_back(form.type);
        Schema isOfType{{"required", typeKey}};
        isOfType["properties"]["type"]["const"] = form.type;
        schema["allOf"].push_back({{"if", isOfType}, {"then", schemaOfForm(form)}});
    }
    return schema;
}

} // namespace

std::string formatSceneSchema() {
    const std::span groups(keyGroups());
    Schema schema = schemaOfGroup(groups.front());
    schema["$schema"] = "https://json-schema.org/draft/2020-12/schema";
    schema["title"] = "Polhode scene";
    schema["properties"]["version"] = {{"type", "integer"},
                                       {"minimum", 1},
                                       {"maximum", sceneFormatVersion},
                                       {"description", "Of the file format."}};
    schema["properties"]["$schema"] = {{"type", "string"},
                                       {"description", "Where an editor finds this schema."}};
    schema["properties"]["experiment"] = {
        {"type", "object"}, {"description", "Measurements and results, as the window saves them."}};
    schema["properties"]["packed"] = {{"type", "object"},
                                      {"additionalProperties", {{"type", "string"}}},
                                      {"description", "Models and textures, in Base64."}};
    for (const KeyGroup& group : groups.subspan(1)) {
        schema["$defs"][group.name] = schemaOfGroup(group);
    }
    return schema.dump(2) + '\n';
}

} // namespace polhode
