#pragma once

#include <QXmlStreamReader>

#include <functional>
#include <string>
#include <vector>

namespace polhode {

class ZipArchive;

/// Gathers a sheet's cells, which come in order, into tab-separated text.
class SheetText {
public:
    /// `row` and `column` count from 0. Throws `InputError` beyond the size limits of a table.
    void set(std::size_t row, std::size_t column, const QString& cell);
    std::string text() const;

private:
    struct Line {
        std::size_t row;
        std::size_t lastColumn;
        std::string text;
    };

    std::vector<Line> lines_;
    std::size_t lastColumn_ = 0;
    std::size_t bytes_ = 0;
};

/// The " rpm" of a cell that shows "8,594 rpm". Empty if that is no unit, or is a percent sign.
QString unitAfter(const QString& shown);

/// "25:00:45.500"
QString durationText(double seconds);

/// Calls `visit` at the start and the end of each element of a file in the archive. Throws
/// `InputError` if that is missing or not well formed.
void forEachTag(const ZipArchive& archive, const std::string& name,
                const std::function<void(QXmlStreamReader&)>& visit);

/// The first attribute with this local name, in any namespace.
QString attributeOf(const QXmlStreamReader& xml, QStringView name);

} // namespace polhode
