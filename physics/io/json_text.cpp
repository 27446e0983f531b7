#include "physics/io/json_text.h"

#include "physics/core/limits.h"
#include "physics/core/text.h"
#include "physics/scene/property_path.h"

#include <fmt/format.h>

#include <algorithm>

namespace polhode {
namespace {

std::string lineAndColumn(std::string_view text, std::size_t bytesRead) {
    const std::string_view before = text.substr(0, std::max<std::size_t>(bytesRead, 1) - 1);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    return fmt::format("line {}, column {}", std::ranges::count(before, '\n') + 1,
                       std::ranges::count_if(line, startsUtf8Character) + 1);
}

/// The library's message, without its codes and without the raw bytes that it last read.
std::string syntaxCause(std::string message) {
    const std::size_t dash = message.find(" - ");
    message.erase(0, dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
    if (const std::size_t echo = message.find("; last read:"); echo != std::string::npos) {
        message.erase(echo, message.rfind("; expected") - echo);
    }
    return "not valid UTF-8 JSON: " + message;
}

/// Builds the tree from the parser's events. The library's own builder lets a repeated key pass,
/// and with a callback to catch one it takes quadratic time over a long list.
class TreeBuilder : public nlohmann::json_sax<Json> {
public:
    TreeBuilder(std::string_view text, Json& root) : text_(text), next_(&root) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override {
        return add(value);
    }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*size*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        Level& level = levels_.back();
        level.key = name;
        if (level.container->contains(name)) {
            throw InputError(path(), "repeated key");
        }
        next_ = &(*level.container)[name];
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) override {
        throw InputError(lineAndColumn(text_, position), syntaxCause(error.what()));
    }

private:
    struct Level {
        Json* container;
        std::string key;
    };

    bool add(Json value) {
        if (++valueCount_ > mostJsonValues) {
            throw InputError("", fmt::format("holds more than {} values", mostJsonValues));
        }
        if (!levels_.empty() && levels_.back().container->is_array()) {
            next_ = &levels_.back().container->emplace_back();
        }
        *next_ = std::move(value);
        return true;
    }

    bool open(Json container) {
        if (levels_.size() == mostJsonNesting) {
            throw InputError("", fmt::format("nested more than {} levels deep", mostJsonNesting));
        }
        add(std::move(container));
        levels_.push_back({next_, {}});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    std::string path() const {
        std::string path;
        for (const auto& [container, name] : levels_) {
            if (container->is_array()) {
                path += fmt::format("[{}]", container->size() - 1);
            } else {
                const auto thing = container->find("name");
                const bool named = thing != container->end() && thing->is_string();
                path = joinPath(named ? thing->get<std::string>() : path, name);
            }
        }
        return path;
    }

    std::string_view text_;
    Json* next_;
    std::size_t valueCount_ = 0;
    std::vector<Level> levels_;
};

} // namespace

Json parseJson(std::string_view text) {
    Json root;
    TreeBuilder builder(text, root);
    Json::sax_parse(text, &builder);
    return root;
}

} // namespace polhode
