#pragma once

#include "physics/analysis/sweep.h"
#include "physics/io/json_text.h"

#include <QWidget>

class QComboBox;

namespace polhode::ui {

class Document;
class QuantityEntry;
class ReasonLabel;
class SearchButton;

/// What a sweep takes from each run: rows of a statistic and a channel.
class MeasureList : public QWidget {
    Q_OBJECT

public:
    MeasureList(const Document& document, ReasonLabel& reason);

    void clear();
    /// Shows the present names and units, and drops what the scene no longer has. An empty list
    /// gets the likeliest measure.
    void followScene();
    /// Throws `InputError` if the list is empty or a row is invalid.
    std::vector<Measure> measures() const;

    Json stored() const;
    void restore(const Json& json);

    bool hasWinRate() const { return has(true); }
    /// Whether any is taken from a run of the scene, as all but a win rate are.
    bool needsRun() const { return has(false); }

Q_SIGNALS:
    void changed();

private:
    struct Row {
        Channel channel;
        QWidget* line;
        QComboBox* statistic;
        SearchButton* pick;
        QuantityEntry* threshold;
        bool isGuess =
            false; ///< nobody chose its channel, so that may change to suit the statistic
    };

    bool has(bool winRate) const;
    void add(const Channel& channel, Statistic first = Statistic::Final);
    void changeChannel(const QWidget* line, const Channel& channel);
    void showRows();

    const Document& document_;
    ReasonLabel& reason_;
    std::vector<Row> rows_;
};

/// "Mean top.spin", or "Time until top.spin < 300 rpm".
QString titleOf(const Document& document, const Scene& scene, const Measure& measure);

} // namespace polhode::ui
