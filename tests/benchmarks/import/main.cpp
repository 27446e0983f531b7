// Prints how long a recording takes from the file to a curve in order of time. The argument is the
// number of rows.
#include "physics/core/math.h"
#include "physics/io/table/table_curve.h"
#include "tests/support/processor_time.h"
#include "ui/table_files/table_file.h"

#include <QTemporaryFile>
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace polhode::test {
namespace {

std::string recordingOf(int rows, int columns, char separator, char mark) {
    std::string text = fmt::format("time (ms){}spin (rpm)", separator);
    for (int column = 2; column < columns; ++column) {
        text += fmt::format("{}other {}", separator, column);
    }
    for (int row = 0; row < rows; ++row) {
        std::string line = fmt::format("\n{}", row);
        for (int column = 1; column < columns; ++column) {
            line += fmt::format("{}{:.9E}", separator, 9000 * std::exp(-1e-6 * row * column));
        }
        std::ranges::replace(line, '.', mark);
        text += line;
    }
    return text;
}

void timeImport(std::string_view name, const std::string& text) {
    QTemporaryFile file;
    if (!file.open() || file.write(text.data(), std::ssize(text)) < 0 || !file.flush()) {
        throw std::runtime_error("cannot write a temporary file");
    }
    const double start = processorSeconds();
    const DataTable table(std::move(readTableFile(file.fileName().toStdString()).front().text));
    const Series curve = within(readCurve(table, {}).series, -infinity, infinity);
    fmt::print("{:40} {:8} rows {:4} MB {:6.2f} s\n", name, curve.size(), text.size() / 1'000'000,
               processorSeconds() - start);
}

} // namespace
} // namespace polhode::test

int main(int argc, char** argv) {
    using namespace polhode::test;
    try {
        const int rows = argc > 1 ? std::stoi(argv[1]) : 1'000'000;
        timeImport("2 columns, commas", recordingOf(rows, 2, ',', '.'));
        timeImport("2 columns, semicolons, decimal commas", recordingOf(rows, 2, ';', ','));
        timeImport("5 columns, tabs", recordingOf(rows, 5, '\t', '.'));
        return EXIT_SUCCESS;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return EXIT_FAILURE;
    }
}
