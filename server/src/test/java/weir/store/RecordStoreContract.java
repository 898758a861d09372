package weir.store;

/// What every record store does. Each adapter's test implements it and skips nothing.
public interface RecordStoreContract
    extends WritingContract, ReadingContract, AggregatingContract, AgreementContract {}
