#pragma once

#include <limits>
#include <string_view>
#include <vector>

#include "grader/source/edit.h"
#include "grader/source/tokens.h"

// What every edit weighs, in the units of Edit::cost. The lightest are tried first. A kIf or a kPer
// is added to another weight, and "shown" means that a failing run's symptoms point that way.

namespace grader::source::editing {

using enum Edit::Kind;

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// clang-format off
namespace weight {

// Operators. Another sign. Most are in LanguageWeights::operators.
inline constexpr double kIfLoopBound = 2, kOtherMembership = 11, kCallEquals = 5,
    kCompareInTest = 6, kAssignInStatement = 3, kAccumulateFlag = 12, kDropPrefix = 10.5,
    kTakeAddresses = 1, kSliceFrom = 13, kSliceUpTo = 13.5;
// Other operands or brackets.
inline constexpr double kReverseOperands = 12.5, kDropOne = 8.5, kDropRight = 11, kDropLeft = 12,
    kBracketTrap = 9.5, kBracketLeft = 11.5, kBracketRight = 12, kDropBrackets = 12.5,
    kDivideLast = 10;

// Conditions. Negated, decided outright, or with another keyword.
inline constexpr double kNegateBinary = 12, kNegate = 10.5, kLoopForever = 13, kForceTrue = 11,
    kForceFalse = 12.5, kIfToElseIf = 8.5, kIfToWhile = 11.5, kWhileToIf = 12.5, kElseIfToIf = 9.5,
    kElseIfToElse = 9.5, kDropEmptyBody = 6, kUnwrapIf = 10.5, kUnwrapClause = 12,
    kReportUnreached = 9.5;
// A clause fewer or more.
inline constexpr double kDropClause = 8.7, kAndLowerBound = 12.5, kOrLowerBound = 13,
    kAndVariable = 14, kPerNearerClause = 0.3, kIfZeroAllowed = 1, kIfUnequalPair = 1.5,
    kIfOrderedPair = 3, kIfOneExcluded = 1;

// Constants. A small number becomes a neighbour or a multiple.
inline constexpr double kNext = 9.3, kZeroToMinusOne = 10.3, kOneToZero = 8.8, kPrevious = 9,
    kTwoAway = 12, kTwoAwayNegative = 13.5, kToZero = 12.5, kToOne = 13, kNegativeToZero = 10,
    kDoubleDigit = 12.5, kMultiple = 10.5, kTenfoldDigit = 14, kThreeMore = 13, kHalf = 13.5,
    kTenMore = 12, kTenth = 12.5, kThousandfold = 12, kBitToPeer = 16, kNumberToPeer = 13.5,
    kIfInList = 1.5, kIfThousands = 1, kOtherEpsilon = 9, kOtherFraction = 12;
// A modulus, or an infinity. The powers are of ten.
inline constexpr double kOther998Modulus = 6.5, kMisspelt998Modulus = 5, kBillionModulus = 9,
    kPower18 = 7.5, kNextPower = 8.5, kPowerAfterNext = 9.5, kPower9 = 9, kPower30 = 8.5,
    kPower100 = 10, kIfBelowMillion = 2, kPreviousPower = 12, kDoubleLimit = 9.5, kLimitPlusOne = 9,
    kStartLowest = 10.5, kStartHighest = 12, kLongMaximum = 7.5, kHalfMaximum = 10;
// The size of an array: a number, or else an expression.
inline constexpr double kSizePlusOne = 9.5, kSizeDoubled = 10.5, kSizeTenfold = 10,
    kSizeHundredfold = 11, kLengthPlusOne = 11, kLengthDoubled = 12.5;

// Arithmetic. x + 1, by where x stands, and its kin.
inline constexpr double kShiftInEquality = 11, kShiftInOrder = 11.5, kShiftInRange = 8,
    kShiftPrinted = 9, kShiftInSlice = 9.5, kShiftOperand = 12.5, kShiftIndex = 11.8, kShift = 10.8,
    kIfCharacter = 3, kIfMinusOne = 0.5, kIfPlusTwo = 4, kIfMinusTwo = 5, kRoundUp = 11;
// A factor, a sign, or a term with a nearby variable.
inline constexpr double kTimesTwo = 14.5, kOverTwo = 15.5, kOpposite = 14.5, kTerm = 16,
    kIfIndex = 1.5, kIfRange = -1, kPerNearerTerm = 0.2, kIfFactor = 1.5, kIfModulus = 2,
    kIfExtremum = 1;
// A missing remainder, by what it is taken of.
inline constexpr double kReducePrinted = 6.5, kReduceTotal = 8.5, kReduceResult = 9.5,
    kReducePlainResult = 11.5, kReduceArgument = 12.5, kReduceNegative = 9.5, kIfMadePositive = 1;

// Names. Another variable in the place of one.
inline constexpr double kRenameTelling = 9.5, kRename = 11, kIfLoopCounter = 4, kIfAssigned = 1,
    kPerDoublingOfRank = 0.8, kIfNeverUsed = -2.5, kIfLookAlike = -1.5, kIfLookedUp = 5,
    kNameToZero = 14.5, kNameToOne = 15, kPeerName = 11.5;
// A variable in the place of something else.
inline constexpr double kNameForBit = 13.5, kNameForNumber = 12, kNameForExpression = 15,
    kIfLengthOf = 3, kPerNearerName = 0.25;
// How the new type differs: first where types are only guessed, then where they are declared.
inline constexpr double kIfMaybeCollection = 2.5, kIfMaybeAlike = 0.5, kIfOtherSort = 5,
    kIfUnknownType = 3, kIfToCharacter = 3, kIfOtherWidth = 1, kIfLossy = 5;
// Limits on that: for a variable to lower the rank of farther ones, and for an edit to be offered.
inline constexpr double kLeastUnalike = 1, kMostUnalikeNamed = 2, kMostUnalikeSwapped = 1;
// Two expressions exchanged.
inline constexpr double kSwapIndices = 11.5, kSwapPrinted = 10, kSwapArguments = 12,
    kSwapTargets = 11, kSwapResults = 9.5;

// Expressions. Built from the names in scope: an item, a length, a name with one more or less.
inline constexpr double kItemCompared = 12, kItem = 15, kLength = 13.5, kLastIndex = 14.5,
    kNameShifted = 15.5, kIfInRange = -1.5, kElement = 15.5, kFirstElement = 14.5,
    kComplementPrinted = 12.5, kComplement = 17, kOverName = 15, kAtLeastZero = 15,
    kPerNearerPart = 0.3;
// Two names exchanged throughout a statement; a guard round one; another entry in a table.
inline constexpr double kSwapNames = 12.5, kGuardStatement = 14.5, kIfGuardsPair = -1,
    kOtherEntry = 8.5, kPerOtherEntry = 0.05, kSkipBeyondEnds = 9.5;

// Cures. The usual ones, without and with a symptom that points to them.
inline constexpr double kPrecision = 12, kPrecisionShown = 3, kWholeRoot = 9.5, kLongReal = 10.5,
    kFastInput = 2, kFastOutput = 2.5, kFastBoth = 3, kByReference = 4;

// Calls. One put round an expression (see LanguageWeights::wrappers), or taken away.
inline constexpr double kIfFractionShown = -3, kIfMaybeNoCollection = 2, kKeepBestNumber = 14,
    kKeepBest = 11.5, kDropSlice = 11, kDropIndex = 14.5, kDropMethod = 13, kDropAlikeCall = 11,
    kDropCall = 14;
// The arguments of Python's own functions.
inline constexpr double kSortReversed = 10, kSortByItem = 12, kSortByTwoItems = 12.5,
    kSortAsNumbers = 13, kInputMethod = 11, kInputAsNumber = 9.5, kDropPrompt = 2,
    kCountFromOne = 9.5, kPopLast = 11, kRangeReversed = 11.5, kRangeFromOne = 8.7,
    kRangeShifted = 9.5, kRangeFromZero = 7.5, kDropRangeStart = 11, kPrintSpacingShown = 8,
    kPrintSpacing = 12, kPrintJoined = 10, kUnpackShown = 3, kUnpack = 7.5, kIfJoined = 2,
    kDropKeyword = 10, kDropArgument = 13;

// Types. What is made wider.
inline constexpr double kWidenCounter = 10, kWidenLocal = 6.8, kWidenOther = 10.5,
    kWidenLocals = 9.5, kWidenAll = 10, kWidenFloats = 8.5, kWidenSum = 12, kWidenProduct = 7.5,
    kWidenCast = 9, kWidenAuto = 8, kWidenAccumulate = 5;

// Text. Formats and blanks.
inline constexpr double kReadField = 9, kPrintField = 11, kReadFields = 8.5, kPrintFields = 10.5,
    kDropStrayText = 3, kBareFormat = 10, kOtherBlank = 12.5, kTrim = 9, kEmptyOrSpace = 11.5,
    kSeparatorFirst = 9, kSeparatorUnlessLast = 8;
// Other words, from the source itself or from the input.
inline constexpr double kPeerLiteral = 10, kPerPeerLiteral = 0.25, kNextLetter = 12.5,
    kWholeAlphabet = 5, kInputWord = 7.5, kInputCharacter = 11, kSwapAnswers = 9, kCapitalise = 8,
    kOtherCase = 11, kCapitaliseAll = 7, kOtherCaseForAll = 10;
// From the expected output.
inline constexpr double kMendPrinted = 5, kMendText = 7, kIfOtherAnswer = 3, kMendFully = 4.5,
    kMendEverywhere = 5.5, kCopyFormat = 6, kCopyFields = 5, kPrintExpectedWord = 9,
    kExpectedWord = 11;

// Statements. Deleted. A surplus print is one in a program that printed too much.
inline constexpr double kDeleteLoop = 12, kDelete = 10, kIfFirstBinding = 4, kDeletePrint = 8,
    kDeleteNeededPrint = 11, kDeleteUnwantedPrint = 2.5, kDeleteSurplusPrint = 4,
    kDeleteSurplusLoop = 7, kIfTwoPrints = 1, kIfTwoStatements = 3, kIfMixedPair = 8,
    kKeepLastPrint = 6.5, kDeletePrompts = 3.5;
// A jump changed, or added at the end of a block.
inline constexpr double kToExit = 9.5, kToBreak = 9, kToContinue = 8.5, kBreakInBranch = 10.5,
    kBreakInLoop = 14, kAddContinue = 11, kAddExit = 14, kExitAfterSurplus = 6, kExitAfterPrint = 9;
// Inserted.
inline constexpr double kNewLineShown = 6, kNewLine = 12, kIfAfterPrint = 1,
    kRecursionLimitShown = 4, kRecursionLimit = 13, kReturnFromMain = 4, kZeroArray = 8,
    kStartAtZero = 4.5, kStartAtOne = 8, kIfSetBeforeUse = 6, kResetCollection = 12, kReset = 10.5,
    kAddSort = 9.5;
// Moved or copied.
inline constexpr double kReindent = 8.8, kMove = 10.8, kPerDoublingOfDistance = 0.8,
    kPerBlockCrossed = 0.8, kIfLoopMoved = 2, kIfSetUpMoved = 1.5, kIfBodyEmptied = 3,
    kLeastCopied = 12, kIfCopied = 2.5;

// Any edit. Made in several places at once, at the mean of their weights.
inline constexpr double kIfRepeatedAlike = 2, kIfLiteralEverywhere = 0.5, kIfEverywhere = 3.5,
    kLeastPaired = 3, kIfPaired = -3, kIfShiftUndone = 2.5;
// The most that an edit may weigh and still be repeated, paired, or given a build of its own.
inline constexpr double kMostRepeated = 15, kMostPaired = 10.5, kMostBuiltAlone = 12;
// In code that is seldom at fault.
inline constexpr double kIfInIoHelper = 6, kIfInType = 2.5, kIfReading = 2;
// Of the kind that a symptom suggests.
inline constexpr double kIfSpacingShown = -2, kIfOffByOneShown = -0.5, kIfModulusShown = -4,
    kIfOverflowShown = -3, kIfCrashShown = -3;

}  // namespace weight
// clang-format on

// Any of the words `from` may become any of the words `to`, or else any other of them.
struct Swap {
  Swap(std::string_view words, double weight) : Swap(words, words, weight) {}
  Swap(std::string_view old, std::string_view other, double weight)
      : from(old), to(other), cost(weight) {}

  std::string_view from;
  std::string_view to;
  double cost;
};

// Something to put round an expression, which is at the `@`.
struct Wrapper {
  std::string_view pattern;
  enum Fits { kNumber, kDifference, kFraction, kCollection } fits;
  double cost;
};

// The weights that differ between languages. The defaults are C++'s.
struct LanguageWeights {
  std::vector<Swap> operators;
  std::vector<Swap> names;
  std::vector<Wrapper> wrappers;
  double reduce_product = 10;
  double line_end = 10;  // Added to a printed text, or taken from it.
  double if_one_widened = 0;
  double int_to_double = 13;
  double real_division = 9;
};

const LanguageWeights& weights_of(Dialect dialect);

}  // namespace grader::source::editing
