// libFuzzer's entry to the readers of users' text. `POLHODE_FUZZ_READER` names one. Each must
// accept its input or throw an `InputError`; scripts/fuzz runs them.

#include "physics/core/error.h"
#include "physics/core/quantity.h"
#include "physics/io/scene_file.h"
#include "physics/io/table/column_choice.h"
#include "physics/io/table/table_curve.h"

#include <cstdlib>
#include <map>
#include <stdexcept>

namespace polhode {
namespace {

void insist(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

void fuzzScene(std::string_view text) {
    const std::string saved = formatScene(parseScene(text));
    try {
        insist(formatScene(parseScene(saved)) == saved, "a saved scene reads back the same");
    } catch (const InputError& error) {
        insist(false, error.what());
    }
}

void fuzzTable(std::string_view text) {
    const DataTable table{std::string(text)};
    const std::size_t time = findTimeColumn(table, {});
    const TableCurve curve = readCurve(table, {time, findValueColumn(table, time, {})});
    insist(curve.series.size() <= table.rows().size(), "no row is made up");
}

void fuzzQuantity(std::string_view text) {
    constexpr auto dimensions = static_cast<std::size_t>(Dimension::FirstUnnamed);
    const Unit unit = siUnit(static_cast<Dimension>(text.size() % dimensions));
    const double value = parseQuantity(text, unit);
    insist(std::isfinite(value), "a quantity is finite");
    insist(parseQuantity(formatQuantity(value, unit.dimension), unit) == value,
           "a printed quantity reads back the same");
}

} // namespace
} // namespace polhode

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer gives the name
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    using namespace polhode;
    static const std::map<std::string, void (*)(std::string_view)> readers{
        {"scene", fuzzScene}, {"table", fuzzTable}, {"quantity", fuzzQuantity}};
    static const char* const name = std::getenv("POLHODE_FUZZ_READER");
    try {
        readers.at(name != nullptr ? name : "scene")({bytes, size});
    } catch (const InputError& refusal) {
        insist(!refusal.cause().empty(), "a refusal has a cause");
    }
    return 0;
}
