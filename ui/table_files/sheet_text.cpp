#include "ui/table_files/sheet_text.h"

#include "physics/core/error.h"
#include "physics/core/limits.h"
#include "physics/io/file_bytes.h"
#include "physics/io/table/column_units.h"
#include "physics/io/table/numerals.h"
#include "physics/io/zip_archive.h"

#include <fmt/format.h>

#include <cmath>

namespace polhode {

void SheetText::set(std::size_t row, std::size_t column, const QString& cell) {
    if (row >= mostTableRows || column >= mostTableColumns) {
        throw InputError("", fmt::format("a table may have {} rows and {} columns", mostTableRows,
                                         mostTableColumns));
    }
    const bool sameRow = !lines_.empty() && lines_.back().row == row;
    if (!lines_.empty() &&
        (sameRow ? column <= lines_.back().lastColumn : row < lines_.back().row)) {
        throw InputError(fmt::format("row {}", row + 1), "its cells are out of order");
    }
    Line& line = sameRow ? lines_.back() : lines_.emplace_back(Line{row, 0, {}});
    QString plain = cell.simplified();
    if (plain.contains('"')) {
        plain = '"' + plain.replace("\"", "\"\"") + '"';
    }
    const std::string text = plain.toStdString();
    line.text.append(column - std::exchange(line.lastColumn, column), '\t').append(text);
    lastColumn_ = std::max(lastColumn_, column);
    bytes_ += text.size();
    checkFileSize("as text", bytes_ + row + lines_.size() * lastColumn_);
}

std::string SheetText::text() const {
    std::string all;
    for (std::size_t row = 0; const Line& line : lines_) {
        all.append(line.row - std::exchange(row, line.row), '\n').append(line.text);
        all.append(lastColumn_ - line.lastColumn, '\t');
    }
    return all;
}

QString unitAfter(const QString& shown) {
    const std::string text = shown.toStdString();
    const std::string_view unit = splitUnit(text).unit;
    return unit != "%" && !unit.empty() && recordedUnit(unit) ? ' ' + QString::fromUtf8(unit)
                                                              : QString();
}

QString durationText(double seconds) {
    const double thousandths = std::round(seconds * 1000);
    return QString::asprintf("%02.0f:%02.0f:", std::floor(thousandths / 3'600'000),
                             std::floor(std::fmod(thousandths, 3'600'000) / 60'000)) +
           QString::number(std::fmod(thousandths, 60'000) / 1000, 'f', 3).rightJustified(6, '0');
}

void forEachTag(const ZipArchive& archive, const std::string& name,
                const std::function<void(QXmlStreamReader&)>& visit) {
    const std::string bytes = archive.read(name);
    QXmlStreamReader xml(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    while (!xml.atEnd()) {
        xml.readNext();
        if (xml.isStartElement() || xml.isEndElement()) {
            visit(xml);
        }
    }
    if (xml.hasError()) {
        throw InputError(name, xml.errorString().toStdString());
    }
}

QString attributeOf(const QXmlStreamReader& xml, QStringView name) {
    for (const QXmlStreamAttribute& attribute : xml.attributes()) {
        if (attribute.name() == name) {
            return attribute.value().toString();
        }
    }
    return {};
}

} // namespace polhode
