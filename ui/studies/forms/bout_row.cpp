#include "ui/studies/forms/bout_row.h"

#include "physics/property/property.h"
#include "ui/document/document.h"
#include "ui/kit/reason_label.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSpinBox>

namespace polhode::ui {
namespace {

/// About one night on a desktop. Larger studies should be sharded on the command line.
constexpr int mostBoutsInWindow = 100'000;

} // namespace

BoutRow::BoutRow(Document& document, ReasonLabel& reason, const QString& name, int usualCount,
                 const QString& suffix)
    : document_(document), usualCount_(usualCount), noun_(new QLabel), count_(new QSpinBox),
      firstTo_(new QSpinBox) {
    count_->setObjectName(name + "-count");
    count_->setRange(1, mostBoutsInWindow);
    count_->setValue(usualCount);
    count_->setAccessibleName(tr("Rounds or matches"));
    count_->setToolTip(tr("How many to play. Four times as many halve the intervals"));
    const Match usual;
    firstTo_->setObjectName(name + "-first-to");
    firstTo_->setRange(0, static_cast<int>(matchTable().find("first_to", &usual)->range.high));
    firstTo_->setSpecialValueText(tr("off"));
    firstTo_->setKeyboardTracking(false);
    firstTo_->setAccessibleName(tr("First to"));
    firstTo_->setToolTip(tr("The points that win a match of several rounds.\n"
                            "It is the match's own rule, so the scoreboard follows it too."));
    connect(firstTo_, &QSpinBox::valueChanged, this, [this, &document, &reason](int points) {
        reason.attempt([&] {
            document.edit(
                tr("Change the points that win"),
                [points](Scene& scene) { scene.match.value().firstTo = points; }, throwRefusal);
        });
        followScene();
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(noun_);
    row->addWidget(count_);
    row->addWidget(new QLabel(suffix), 1);
    row->addWidget(new QLabel(tr("First to")));
    row->addWidget(firstTo_);
    followScene();
}

void BoutRow::takeTyped() {
    count_->interpretText();
    firstTo_->interpretText();
}

int BoutRow::count() const {
    return count_->value();
}

void BoutRow::setCount(int count) {
    count_->setValue(count);
}

bool BoutRow::isUsual() const {
    return count_->value() == usualCount_;
}

void BoutRow::clear() {
    setCount(usualCount_);
}

void BoutRow::followScene() {
    const std::optional<Match>& match = document_.scene().match;
    const int points = match ? match->firstTo : 0;
    noun_->setText(points > 0 ? tr("Matches") : tr("Rounds"));
    const QSignalBlocker quiet(firstTo_);
    firstTo_->setValue(points);
    firstTo_->setEnabled(match.has_value());
}

QString boutsNoun(const Match& match) {
    return match.firstTo > 0 ? BoutRow::tr("matches") : BoutRow::tr("rounds");
}

} // namespace polhode::ui
