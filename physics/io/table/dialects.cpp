#include "physics/io/table/dialects.h"

#include "physics/core/text.h"

namespace polhode::dialects {

bool isAmong(std::string_view word, std::string_view words) {
    return word.size() < words.size() && word.find('|') == std::string_view::npos &&
           words.find('|' + inLowerCase(word) + '|') != std::string_view::npos;
}

} // namespace polhode::dialects
