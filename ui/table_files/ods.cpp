// OpenDocument 1.3, part 3, chapter 9.
#include "physics/io/zip_archive.h"
#include "ui/table_files/sheet_text.h"
#include "ui/table_files/workbook.h"

#include <QRegularExpression>

namespace polhode {
namespace {

std::size_t repeatsOf(const QXmlStreamReader& xml, QStringView attribute) {
    return std::max(attributeOf(xml, attribute).toUInt(), 1U);
}

/// The paragraphs of the cell that is open, without its comments.
QString paragraphsOf(QXmlStreamReader& xml) {
    QString text;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"p") {
            text += xml.readElementText(QXmlStreamReader::IncludeChildElements) + ' ';
        } else {
            xml.skipCurrentElement();
        }
    }
    return text.trimmed();
}

/// The cell's stored value rather than its displayed text, which may be rounded.
QString odsCellText(QXmlStreamReader& xml) {
    static const QRegularExpression duration(R"(^PT(\d+)H(\d+)M([\d.]+)S$)");
    const QString value = attributeOf(xml, u"value") + attributeOf(xml, u"date-value");
    const QRegularExpressionMatch time = duration.match(attributeOf(xml, u"time-value"));
    const QString shown = paragraphsOf(xml);
    if (time.hasMatch()) {
        return durationText(3600 * time.captured(1).toDouble() + 60 * time.captured(2).toDouble() +
                            time.captured(3).toDouble());
    }
    // An error may be stored as 0.
    return value.isEmpty() || shown.startsWith("Err:") || (shown.startsWith('#') && value == "0")
               ? shown
               : value + unitAfter(shown);
}

class OdsReader {
public:
    void visit(QXmlStreamReader& xml) {
        if (xml.name() == u"table" && xml.isStartElement()) {
            parts.push_back({attributeOf(xml, u"name").toStdString(), {}});
            sheet_ = {};
            row_ = 0;
        } else if (xml.name() == u"table") {
            parts.back().text = sheet_.text();
        } else if (xml.name() == u"table-row" && xml.isStartElement()) {
            repeats_ = repeatsOf(xml, u"number-rows-repeated");
            cells_.clear();
            column_ = 0;
        } else if (xml.name() == u"table-row") {
            finishRow();
        } else if (xml.name().endsWith(u"table-cell") && xml.isStartElement()) {
            const std::size_t count = repeatsOf(xml, u"number-columns-repeated");
            if (const QString text = odsCellText(xml); !text.isEmpty()) {
                cells_.push_back({column_, count, text});
            }
            column_ += count;
        }
    }

    std::vector<TablePart> parts;

private:
    struct RepeatedCell {
        std::size_t column;
        std::size_t count;
        QString text;
    };

    void finishRow() {
        for (std::size_t k = 0; k < repeats_ && !cells_.empty(); ++k) {
            for (const auto& [column, count, text] : cells_) {
                for (std::size_t i = 0; i < count; ++i) {
                    sheet_.set(row_ + k, column + i, text);
                }
            }
        }
        row_ += repeats_;
    }

    SheetText sheet_;
    std::vector<RepeatedCell> cells_; ///< of the row under way
    std::size_t row_ = 0;
    std::size_t repeats_ = 1;
    std::size_t column_ = 0;
};

} // namespace

std::vector<TablePart> readOds(std::string_view bytes) {
    OdsReader reader;
    forEachTag(ZipArchive(bytes), "content.xml", [&](QXmlStreamReader& xml) { reader.visit(xml); });
    return std::move(reader.parts);
}

} // namespace polhode
