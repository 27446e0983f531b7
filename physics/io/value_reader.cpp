#include "physics/io/value_reader.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/core/quantity.h"

#include <fmt/format.h>

#include <utility>

namespace polhode {
namespace {

template <int Size>
Eigen::Matrix<double, Size, 1> readNumbers(const Json& json, Dimension dimension) {
    if (!json.is_array() || json.size() != Size) {
        expectJson(false, fmt::format("a list of {} numbers", Size), json);
    }
    Eigen::Matrix<double, Size, 1> numbers;
    for (int i = 0; i < Size; ++i) {
        numbers[i] = readNumber(json[static_cast<std::size_t>(i)], dimension);
    }
    return numbers;
}

template <int Size>
auto readPoints(const Json& json, Dimension dimension) {
    expectJson(json.is_array(), "a list of points", json);
    std::vector<Eigen::Matrix<double, Size, 1>> points;
    for (const Json& point : json) {
        points.push_back(readNumbers<Size>(point, dimension));
    }
    return points;
}

std::int64_t readInteger(const Json& json) {
    constexpr double limit = 0x1p63;
    if (json.is_number_integer() && json == Json(json.get<std::int64_t>()) &&
        (!json.is_number_unsigned() || json.get<std::int64_t>() >= 0)) {
        return json.get<std::int64_t>();
    }
    const double number = readNumber(json, Dimension::None);
    expectJson(number == std::trunc(number) && std::abs(number) < limit, "a whole number", json);
    return static_cast<std::int64_t>(number);
}

std::vector<int> readIndices(const Json& json) {
    expectJson(json.is_array(), "a list of node numbers", json);
    std::vector<int> indices;
    for (const Json& each : json) {
        const std::int64_t index = readInteger(each);
        expectJson(index >= 0 && std::in_range<int>(index), "a node's number, from 0", each);
        indices.push_back(static_cast<int>(index));
    }
    return indices;
}

std::vector<NodePair> readIndexPairs(const Json& json) {
    expectJson(json.is_array(), "a list of pairs of node numbers", json);
    std::vector<NodePair> pairs;
    for (const Json& each : json) {
        expectJson(each.is_array() && each.size() == 2, "a pair of node numbers", each);
        const std::vector<int> ends = readIndices(each);
        pairs.push_back({ends[0], ends[1]});
    }
    return pairs;
}

Mat3 readTensor(const Json& json, Dimension dimension) {
    expectJson(json.is_array() && json.size() == 3, "three numbers, or three rows of three", json);
    if (!json[0].is_array()) {
        return readNumbers<3>(json, dimension).asDiagonal();
    }
    const auto rows = readPoints<3>(json, dimension);
    return (Mat3() << rows[0].transpose(), rows[1].transpose(), rows[2].transpose()).finished();
}

Color readColor(const Json& json) {
    constexpr double brightest = 255;
    if (json.is_string()) {
        return parseColor(json.get<std::string>());
    }
    expectJson(json.is_array(), "\"#rrggbb\" or [r, g, b]", json);
    const Vec3 shares = readNumbers<3>(json, Dimension::None);
    if (shares.minCoeff() < 0 || shares.maxCoeff() > 1) {
        throw InputError("", "red, green and blue must each be from 0 to 1");
    }
    const auto level = [&](int i) { return static_cast<int>(std::lround(brightest * shares[i])); };
    return {level(0), level(1), level(2)};
}

std::string describeJson(const Json& json) {
    if (json.is_array()) {
        return fmt::format("a list of {}", json.size());
    }
    if (json.is_string() && json.get_ref<const std::string&>().size() > mostQuantityBytes) {
        return "a long text";
    }
    return json.is_object() ? "an object"
                            : json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

void expectJson(bool holds, std::string_view wanted, const Json& found) {
    if (!holds) {
        throw InputError("", fmt::format("expected {}, not {}", wanted, describeJson(found)));
    }
}

double readNumber(const Json& json, Dimension dimension) {
    if (json.is_string()) {
        return parseQuantity(json.get<std::string>(), siUnit(dimension));
    }
    expectJson(json.is_number(), "a number", json);
    return json.get<double>();
}

Value readPlainValue(const Json& json, const Property& row) {
    if (json.is_null() && row.optional) {
        return {};
    }
    switch (row.kind) {
    case Kind::Flag:
        expectJson(json.is_boolean(), "true or false", json);
        return json.get<bool>();
    case Kind::Integer: {
        const std::int64_t whole = readInteger(json);
        // Checked here as well as in validation, since the member may be too narrow to hold it.
        if (!row.range.contains(static_cast<double>(whole))) {
            expectJson(false, fmt::format("from {} to {}", row.range.low, row.range.high), json);
        }
        return whole;
    }
    case Kind::Number:
        return readNumber(json, row.dimension);
    case Kind::Color:
        return readColor(json);
    case Kind::Indices:
        return readIndices(json);
    case Kind::IndexPairs:
        return readIndexPairs(json);
    case Kind::Pair:
    case Kind::UprightPair:
        return readNumbers<2>(json, row.dimension);
    case Kind::Vector:
        return readNumbers<3>(json, row.dimension);
    case Kind::Rotation: {
        const Eigen::Vector4d q = readNumbers<4>(json, Dimension::None);
        return normalisedRotation(Quat(q[0], q[1], q[2], q[3]));
    }
    case Kind::Tensor:
        return readTensor(json, row.dimension);
    case Kind::Pairs:
        return readPoints<2>(json, row.dimension);
    case Kind::Points:
        return readPoints<3>(json, row.dimension);
    default:
        expectJson(json.is_string(), "text in quotes", json);
        return json.get<std::string>();
    }
}

bool looksLike(const Json& json, Kind kind) {
    switch (kind) {
    case Kind::Flag:
        return json.is_boolean();
    case Kind::Choice:
        return json.is_string();
    case Kind::Group:
        return json.is_object();
    default:
        return json.is_array();
    }
}

void takeObject(Json& json, const std::string& key, const std::function<void(const Json&)>& use) {
    try {
        if (const auto found = json.find(key); found != json.end()) {
            expectJson(found->is_object(), "an object in braces", *found);
            use(*found);
            json.erase(found);
        }
    } catch (const InputError& error) {
        throw error.within(key);
    }
}

} // namespace polhode
