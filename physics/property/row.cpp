#include "physics/property/row.h"

#include "physics/core/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace polhode {

Property narrowed(Property row, void* (*narrow)(void*)) {
    const auto part = [narrow](const void* whole) { return narrow(const_cast<void*>(whole)); };
    row.applies = [part, applies = row.applies](const void* whole) {
        return part(whole) != nullptr && (!applies || applies(part(whole)));
    };
    if (row.hasChildren()) {
        row.count = [part, count = row.count](const void* whole) { return count(part(whole)); };
        row.resize = [part, resize = row.resize](void* whole, std::size_t count) {
            resize(part(whole), count);
        };
        row.child = [part, child = row.child](void* whole, std::size_t index) {
            return child(part(whole), index);
        };
        row.erase = [part, erase = row.erase](void* whole, std::size_t index) {
            erase(part(whole), index);
        };
    } else {
        row.get = [part, get = row.get](const void* whole) { return get(part(whole)); };
        row.set = [part, set = row.set](void* whole, const Value& value) {
            set(part(whole), value);
        };
    }
    return row;
}

Property asChoice(Property row, std::vector<std::string_view> words) {
    const auto wordFor = [words](const Value& number) -> Value {
        if (!isGiven(number)) {
            return {};
        }
        return std::string(words.at(static_cast<std::size_t>(std::get<std::int64_t>(number))));
    };
    row.kind = Kind::Choice;
    row.initial = wordFor(row.initial);
    row.get = [wordFor, get = row.get](const void* owner) { return wordFor(get(owner)); };
    row.set = [words, set = row.set](void* owner, const Value& value) {
        const auto& word = std::get<std::string>(value);
        const auto found = std::ranges::find(words, word);
        if (found == words.end()) {
            throw InputError("", fmt::format("\"{}\" is not one of {}{}", word,
                                             fmt::join(words, ", "), didYouMean(word, words)));
        }
        set(owner, std::int64_t{found - words.begin()});
    };
    row.choices = std::move(words);
    return row;
}

} // namespace polhode
